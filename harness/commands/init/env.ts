import { resolve } from 'node:path';
import { unique } from '../../json/lists.js';
import type { Scan } from '../../model/scan.js';
import { readText } from '../../system/files.js';
import { escapeRegExp } from '../../text/patterns.js';
import { wordsOf } from '../../text/words.js';

/** Whether the variable, or a name that is given its value, stands where a URL or the start of one must. */
function isUsedAsUrl(name: string, source: string): boolean {
  const read = String.raw`process\.env(?:\.${name}\b|\[['"]${name}['"]\])`;
  const holders = [...source.matchAll(new RegExp(String.raw`([\w$]+)(?:: string)?\s*[=:]\s*${read}`, 'g'))];
  const names = [name, ...holders.map((match) => match[1]!)].map(escapeRegExp).join('|');
  const value = String.raw`(?:${read}|(?<![\w$])(?:[\w$]+\.)*(?:${names})(?![\w$]))!?`;
  const opening = String.raw`(?:\x60\$\{\s*)?${value}`;
  const uses = [
    String.raw`\b(?:fetch|new URL|new Request|axios(?:\.\w+)?)\(\s*${opening}`,
    String.raw`\bnew URL\([^\n;]*?,\s*${value}\s*\)`,
    String.raw`\b(?:base_?(?:URL|Url|url)|prefixUrl|endpoint|url)\s*[:=]\s*${opening}`,
    // A folder is joined to a path in the same way.
    ...(/(DIR|DIRECTORY|FOLDER|PATH|PREFIX|BUCKET)$/.test(name)
      ? []
      : [String.raw`\x60\$\{\s*${value}\s*\}/`, String.raw`(?<!\+\s*)${value}\s*\+\s*['"\x60]/`]),
  ];
  return new RegExp(uses.join('|')).test(source);
}

function dummyFor(name: string, source: string): string {
  if (/(DATABASE|POSTGRES|DB).*_UR[LI]$/.test(name)) return 'postgres://db.example/test';
  if (/UR[LI]$|ENDPOINT$|WEBHOOK$|_BASE$/.test(name) || isUsedAsUrl(name, source))
    return `https://${wordsOf(name)[0]}.example`;
  if (/HOST(NAME)?$/.test(name)) return 'host.example';
  if (/PORT$|LIMIT$|_MS$/.test(name)) return '1000';
  return /ACCOUNT_SID$/.test(name) ? 'ACtest' : 'test';
}

/** A dummy value for each variable that the agent's modules read and give no default for. */
export function envFor(scan: Scan, files: string[], cwd: string): Record<string, string> {
  const sources = files.map(readText);
  const imported = (scan.env ?? []).filter(({ file }) => files.includes(resolve(cwd, file))).map(({ name }) => name);
  const reads = sources.flatMap((source) => [
    ...source.matchAll(/process\.env(?:\.(\w+)|\[['"](\w+)['"]\])!?\s*(\?\?|\|\||[=!]==?)?/g),
  ]);
  const namesOf = (matches: RegExpExecArray[]): string[] => matches.map((match) => (match[1] ?? match[2])!);
  const [needed, optional] = [namesOf(reads.filter((match) => !match[3])), namesOf(reads.filter((match) => match[3]))];
  const inPython = sources.flatMap((source) => [...source.matchAll(/\bos\.environ\[['"](\w+)['"]\](?! *=[^=])/g)]);
  const names = unique([
    ...needed,
    ...namesOf(inPython),
    ...imported.filter((name) => !optional.includes(name)),
  ]).filter((name) => !/^(NODE_ENV|CI|DEBUG|TZ|HOME|PATH)$/.test(name));
  return Object.fromEntries(names.sort().map((name) => [name, dummyFor(name, sources.join('\n'))]));
}
