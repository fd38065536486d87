import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';

/** `require(`./tools/${name}`)` or `import('./tools/' + name + '.js')`: a folder, one unknown part, and an ending. */
const COMPUTED =
  /(?<![\w$.])(require|import)(?=\(\s*(?:`(\.\.?\/(?:[^`$\n]*\/)?)\$\{[^{}]*\}(\.[cm]?[jt]s)?`|['"](\.\.?\/(?:[^'"\n]*\/)?)['"]\s*\+\s*[\w$.]+(?:\s*\+\s*['"](\.[cm]?[jt]s)['"])?)\s*\))/g;
/** Any other call with no plain string, such as `require(join(folder, file))`. */
const UNSPELT = /(?<![\w$.]|function\s)(require|import)(?=\(\s*[\w$][^\n]*\)(?! *\{))/g;
/** A folder that a module names from its own, as in `join(__dirname, 'tools')` or `readdirSync(__dirname)`. */
const BESIDE =
  /\b(?:(?:join|resolve)\(\s*(?:__dirname|import\.meta\.dirname)((?:\s*,\s*['"][\w./-]+['"])+)|readdir(?:Sync)?\(\s*(?:__dirname|import\.meta\.dirname))/g;
const MODULE = /\.([cm]?[jt]s|[jt]sx|json)$/;
const NEVER_LOADED = /^(\.|node_modules$|__tests__$)|\.(d|test|spec|contract)\.\w+$/;
const LOADED_FROM = /tool|function|handler|action|skill|plugin|command|agent/i;
const MISSING = `Object.assign(new Error("Cannot find module '" + path + "'"), { code: "MODULE_NOT_FOUND" })`;
const AS_PATH = `String(path).startsWith("file:") ? decodeURIComponent(new URL(path).pathname) : path`;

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

/** The cases of a `switch` on a path that starts with `prefix`, which is the folder as the code spells it. */
function casesFor(how: string, prefix: string, place: string, ending = ''): string {
  const cases = modulesUnder(place).flatMap((file) => {
    const spellings = [...new Set(spellingsOf(prefix + file))].filter((spelling) => spelling.endsWith(ending));
    const labels = spellings.map((spelling) => `case ${JSON.stringify(spelling)}:`).join('');
    return labels ? [`${labels} return ${how}(${JSON.stringify(join(place, file))});`] : [];
  });
  return cases.join(' ');
}

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/**
 * The folders beside a module that it may load from. Parent folders are left out, as one would pull in the whole
 * project.
 */
function foldersNamed(path: string, source: string): string[] {
  const home = dirname(path);
  const folders = [...source.matchAll(BESIDE)].map(([, parts = '']) =>
    resolve(home, ...(parts.match(/[\w./-]+/g) ?? [])),
  );
  const isCode = (folder: string): boolean => LOADED_FROM.test(basename(folder)) && isFolder(folder);
  return [...new Set(folders)].filter((folder) => !home.startsWith(folder + sep) && isCode(folder));
}

/**
 * Spells out the modules that a computed path may load. esbuild would bundle some, but only under their whole file names
 * and with no mock applied. Node would load the rest, as second copies that keep their state from run to run.
 */
export function withComputedImports(path: string, source: string): string {
  const loaders: string[] = [];
  const loader = (how: string, subject: string, cases: string, otherwise: string): string => {
    const name = `__deskcheckLoad${loaders.length}`;
    const head = `${how === 'import' ? 'async ' : ''}function ${name}(path)`;
    loaders.push(`\n${head} { switch (${subject}) { ${cases} } ${otherwise}; }`);
    return name;
  };
  const isComment = (text: string, at: number): boolean =>
    /^\s*(\/\/|\/?\*)/.test(text.slice(text.lastIndexOf('\n', at) + 1, at));
  const relative = source.replace(COMPUTED, (how: string, _, ...[a, b, c, d, at]: (string | undefined)[]) => {
    const prefix = (a ?? c)!;
    const place = resolve(dirname(path), prefix);
    if (isComment(source, Number(at)) || !isFolder(place)) return how;
    return loader(how, 'path', casesFor(how, prefix, place, b ?? d), `throw ${MISSING}`);
  });
  const body = relative.replace(UNSPELT, (how: string, _, at: number) => {
    const folders = isComment(relative, at) ? [] : foldersNamed(path, source);
    const cases = folders.map((folder) => casesFor(how, `${folder}${sep}`, folder)).join(' ');
    return cases.trim() ? loader(how, AS_PATH, cases, `return ${how}(path)`) : how;
  });
  return body + loaders.join('');
}
