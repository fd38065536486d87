import { dirname, join, resolve } from 'node:path';
import { ts } from '#ts-morph';
import { isFile, readText } from './disk.js';

/** Finds the project file that a specifier means; `undefined` for a package or a file that is missing. */
export type Resolver = (specifier: string, importer: string) => string | undefined;

export function createResolver(): Resolver {
  const optionsByFolder = new Map<string, ts.CompilerOptions>();
  const resolved = new Map<string, string | undefined>();

  function optionsFor(folder: string): ts.CompilerOptions {
    let options = optionsByFolder.get(folder);
    if (!options) {
      const config = ['tsconfig.json', 'jsconfig.json'].map((name) => join(folder, name)).find(isFile);
      const parent = dirname(folder);
      options = config ? readAliases(config) : parent === folder ? {} : optionsFor(parent);
      optionsByFolder.set(folder, options);
    }
    return options;
  }

  return (specifier, importer) => {
    const folder = dirname(importer);
    const key = `${folder}\0${specifier}`;
    if (!resolved.has(key)) {
      // The commonest import of all, for which the compiler's own search would come to the same file.
      const tsFile = /^\.\.?\/.*\.js$/.test(specifier) && resolve(folder, `${specifier.slice(0, -2)}ts`);
      if (tsFile && !optionsFor(folder).moduleSuffixes && host.fileExists(tsFile))
        return resolved.set(key, tsFile).get(key);
      const options = { ...optionsFor(folder), allowJs: true, moduleResolution: ts.ModuleResolutionKind.Bundler };
      const found = ts.resolveModuleName(specifier, importer, { ...options, resolveJsonModule: true }, host);
      const file = found.resolvedModule?.resolvedFileName;
      resolved.set(key, file && resolve(file));
    }
    return resolved.get(key);
  };
}

// Hiding installed packages makes a scan the same with and without them. Hiding declarations finds the code instead.
const HIDDEN = /[\\/]node_modules([\\/]|$)|\.d\.[cm]?ts$/;

const host: ts.ModuleResolutionHost = {
  fileExists: (path) => !HIDDEN.test(path) && isFile(path),
  directoryExists: (path) => !HIDDEN.test(path),
  readFile: readText,
};

function readAliases(config: string, seen = new Set<string>()): ts.CompilerOptions {
  seen.add(config);
  const json: unknown = ts.readConfigFile(config.replaceAll('\\', '/'), readText).config;
  const files = { useCaseSensitiveFileNames: true, readDirectory: () => [], fileExists: isFile, readFile: readText };
  const { options, projectReferences = [] } = ts.parseJsonConfigFileContent(json ?? {}, files, dirname(config));
  if (options.paths || options.baseUrl) return options;
  // A root config often only lists the real ones.
  for (const reference of projectReferences) {
    const path = ts.resolveProjectReferencePath(reference);
    const referenced = seen.has(path) ? {} : readAliases(path, seen);
    if (referenced.paths) return referenced;
  }
  return {};
}
