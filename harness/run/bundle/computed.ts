import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** `require(`./tools/${name}`)` or `import('./tools/' + name + '.js')`: a folder, one unknown part, and an ending. */
const COMPUTED =
  /(?<![\w$.])(require|import)(?=\(\s*(?:`(\.\.?\/(?:[^`$\n]*\/)?)\$\{[^{}]*\}(\.[cm]?[jt]s)?`|['"](\.\.?\/(?:[^'"\n]*\/)?)['"]\s*\+\s*[\w$.]+(?:\s*\+\s*['"](\.[cm]?[jt]s)['"])?)\s*\))/g;
const MODULE = /\.([cm]?[jt]s|[jt]sx|json)$/;
const NEVER_LOADED = /^(\.|node_modules$|__tests__$)|\.(d|test|spec|contract)\.\w+$/;

function modulesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NEVER_LOADED.test(name))
    .flatMap((entry) => {
      if (entry.isDirectory()) return modulesUnder(join(folder, entry.name)).map((inner) => `${entry.name}/${inner}`);
      return MODULE.test(entry.name) ? [entry.name] : [];
    })
    .sort();
}

/** Each way to spell a module: whole, as it is once compiled, with no extension, or by its folder. */
function spellingsOf(file: string): string[] {
  const bare = file.replace(MODULE, '');
  return [file, file.replace(/\.([cm]?)tsx?$/, '.$1js'), bare, bare.replace(/\/index$/, '')];
}

function loaderOf(name: string, how: string, folder: string, files: string[], ending = ''): string {
  const cases = files.flatMap((file) => {
    const spellings = [...new Set(spellingsOf(folder + file))].filter((spelling) => spelling.endsWith(ending));
    const labels = spellings.map((spelling) => `case ${JSON.stringify(spelling)}:`).join('');
    return labels ? [`${labels} return ${how}(${JSON.stringify(folder + file)});`] : [];
  });
  const missing = `Object.assign(new Error("Cannot find module '" + path + "'"), { code: "MODULE_NOT_FOUND" })`;
  return `\n${how === 'import' ? 'async ' : ''}function ${name}(path) { switch (path) { ${cases.join(' ')} } throw ${missing}; }`;
}

/**
 * Spells out the modules that a computed path may load. esbuild would bundle them too, but only under their whole file
 * names, and with no mock applied.
 */
export function withComputedImports(path: string, source: string): string {
  const loaders: string[] = [];
  const body = source.replace(COMPUTED, (how: string, _, ...[a, b, c, d, offset]: (string | undefined)[]) => {
    const folder = (a ?? c)!;
    const place = resolve(dirname(path), folder);
    const before = source.slice(source.lastIndexOf('\n', Number(offset)) + 1, Number(offset));
    if (/^\s*(\/\/|\/?\*)/.test(before) || !existsSync(place)) return how;
    const name = `__deskcheckLoad${loaders.length}`;
    loaders.push(loaderOf(name, how, folder, modulesUnder(place), b ?? d));
    return name;
  });
  return body + loaders.join('');
}
