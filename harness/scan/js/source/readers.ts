// Whether a project's code reads a store. It goes by the text, so it serves a run as well as a scan.
import { basename, dirname, parse } from 'node:path';
import { escapeRegExp } from '../../../text/patterns.js';
import { wordsOf } from '../../../text/words.js';

const READS_A_FILE =
  /\b(read(File|dir|Json|_text|_bytes)\w*|createReadStream|watch\w*|glob\w*|listdir|iterdir|sendFile|static|json\.load)\(|\bopen\((?![^\n]*['"][wax]b?['"])/;
const DECLARES = /^(?:export +)?(?:(?:const|let|var|function) +([\w$]+)|([A-Z_]+) *=)/;
/** A file that is read only to be written out longer, further down the same function. */
const REWRITES = /\bread(?=(?:File|Json)\w*\((?:(?!\n {0,2}\}\s*\n)[^]){0,600}?\bwrite(?:File|Json))/g;
/** As from a folder's name to a constant, and on to a function that joins it with a file's. */
const DEEPEST_NAME = 2;
/** The uses of a collection that take nothing out of it. */
const ONLY_ADDS = String.raw`\s*(\.(push|unshift|set|add|length|size)\b|(:[^=\n]+|\[[^\n]*?\]\s*)?=[^=])`;

const OPENS_A_FUNCTION =
  /^\s*(?:(?:export|async|static|public|private) )*(?:function +([\w$]+)|const +([\w$]+)(?::[^=]+)? = (?:async )?\(|(?!(?:if|for|while|switch|catch)\b)([\w$]+)\([^()]*\)[^=(]*\{$)/;
const CALLED_BY_A_FRAMEWORK = /^([A-Z]\w*|constructor|handler|loader|action|load|fetch|getServerSideProps)$/;

const indentOf = (line: string): number => line.search(/\S/);

/** The name of the outermost function that a line is in, unless a decorator or a framework calls that. */
function functionAt(lines: string[], at: number): string | undefined {
  let name: string | undefined;
  for (let [above, indent] = [at, Infinity]; above >= 0 && indent > 0; above--) {
    const line = lines[above]!;
    if (indentOf(line) < 0 || indentOf(line) >= indent || /^\s*[)}]/.test(line)) continue;
    indent = indentOf(line);
    const own = OPENS_A_FUNCTION.exec(line)?.slice(1).find(Boolean);
    if (own) name = /^\s*(@|\}?\))/.test(lines[above - 1] ?? '') ? undefined : own;
    else if (indent === 0 && !/\bclass\b|= \{$/.test(line)) name = undefined;
  }
  return name && !CALLED_BY_A_FRAMEWORK.test(name) ? name : undefined;
}

/** Whether a line passes a test, outside the functions that nothing calls. A store often has a getter that waits for an inbox. */
function hasLiveLine(sources: string[], test: (line: string, next: string) => boolean): boolean {
  const codes = sources.map((source) =>
    source.replace(/\/\*[^]*?\*\/|^\s*\/\/.*|^(import|export) (type )?\{[^}]*\}/gm, (text) =>
      /\bas\b/.test(text) && !text.trimStart().startsWith('/') ? `import ${text.replace(/\s+/g, ' ')}` : '',
    ),
  );
  const isCalled = (name: string): boolean =>
    codes.reduce(
      (sum, code) => sum + code.split(new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`)).length - 1,
      0,
    ) > 1;
  return codes.some((code) => {
    const lines = code.split(/\r?\n/);
    return lines.some((line, at) => {
      if (!test(line, lines[at + 1] ?? '')) return false;
      const name = functionAt(lines, at);
      return name === undefined || isCalled(name);
    });
  });
}

/** Whether any code takes something out of a collection. If its declaration is not found, that is not known. */
export function readsCollection(name: string, sources: string[]): boolean {
  const word = `(?<![\\w$./'"-])${escapeRegExp(name)}(?![\\w$'"])`;
  const declares = new RegExp(`\\b(const|let|var) +${word}`);
  const takes = new RegExp(`${word}(?!${ONLY_ADDS})|\\.${escapeRegExp(name)}\\b(?!${ONLY_ADDS})`);
  return !sources.some((source) => declares.test(source)) || hasLiveLine(sources, (line) => takes.test(line));
}

/** Whether any module both reads a file and names this one, its folder, or a variable or function that is made from either. */
export function readsFile(path: string, sources: string[]): boolean {
  const lines = sources.flatMap((source) => source.split('\n'));
  // A file's own name may be a common word, which counts only as a part of a path.
  const inPath = [parse(path).name, basename(dirname(path))].filter((name) => name !== '.' && !/\d/.test(name));
  const patterns = inPath.map(
    (name) =>
      String.raw`(?<!\b(?:from|import|require\() ?['"][\w./@-]*)(?<=['"\x60/\\])${escapeRegExp(name)}(?=['"\x60/\\.])`,
  );
  const named = (): RegExp => new RegExp(patterns.join('|') || '(?!)');
  for (let round = 0; round < DEEPEST_NAME; round++) {
    const pattern = named();
    const holders = lines
      .filter((line) => pattern.test(line))
      .flatMap((line) => DECLARES.exec(line)?.slice(1, 3).filter(Boolean) ?? []);
    patterns.push(...holders.map((name) => String.raw`\b${escapeRegExp(name)}\b`));
  }
  const pattern = named();
  const naming = sources.filter((source) => pattern.test(source));
  return naming.length === 0 || naming.some((source) => READS_A_FILE.test(source.replace(REWRITES, '')));
}

/** Whether any code does more with a table or a model than declare it and add to it. */
export function readsTable(name: string, sources: string[]): boolean {
  const word = new RegExp(`(?<![a-z])${wordsOf(name).join('[_-]?').replace(/s$/, '')}s?(Model|Table)?(?![a-z])`, 'i');
  const isOwnUse =
    /^\s*(import|interface|type)\b|\brequire\(|\$infer|\b(model|\w*Table|Schema)\b[<(]|\b(create table|insert|returning|create|add|new|delete\w*|truncate|logger|console)\b/i;
  const isProse = (line: string): boolean => /(\b[a-z]+,? ){5}/.test(line) && !/\b(from|join)\b/i.test(line);
  return hasLiveLine(
    sources,
    (line, next) => word.test(line) && !isOwnUse.test(line) && !isProse(line) && !/^\s*\.insert\b/.test(next),
  );
}

/** Whether any code takes a member of this name from an object. */
export function readsMember(name: string, sources: string[]): boolean {
  const word = escapeRegExp(name);
  const reads = new RegExp(String.raw`\.${word}\b|\[['"]${word}['"]\]|\{[^{}]*\b${word}\b[^{}]*\}\s*=[^=>]`);
  return sources.some((source) => reads.test(source));
}
