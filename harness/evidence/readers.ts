import { basename, dirname, parse, resolve } from 'node:path';
import type { Spec } from '../model/contract.js';
import type { Effect } from '../model/effect.js';
import type { Sending } from '../model/evidence.js';
import { IN_MEMORY, isAtOutlet, targetName } from '../notation/effects.js';
import type { Outcome } from '../probe/outcome.js';
import { sendingOf } from '../probe/sending.js';
import { listSourceFiles } from '../scan/js/source/files.js';
import { readText } from '../system/files.js';
import { escapeRegExp } from '../text/patterns.js';

const READS_A_FILE =
  /\b(read(File|dir|Json|_text|_bytes)\w*|createReadStream|watch\w*|glob\w*|listdir|iterdir|sendFile|static|json\.load)\(|\bopen\((?![^\n]*['"][wax]b?['"])/;
const DECLARES = /^(?:export +)?(?:(?:const|let|var|function) +([\w$]+)|([A-Z_]+) *=)/;
/** As from a folder's name to a constant, and on to a function that joins it with a file's. */
const DEEPEST_NAME = 2;
/** The uses of a collection that take nothing out of it. */
const ONLY_ADDS = String.raw`\s*(\.(push|unshift|set|add|length|size)\b|(:[^=\n]+)?=[^=])`;

/** Whether any code takes something out of a collection. If its declaration is not found, that is not known. */
function readsCollection(name: string, sources: string[]): boolean {
  const word = `(?<![\\w$./'"-])${escapeRegExp(name)}(?![\\w$'"])`;
  const code = sources.join('\n').replace(/\/\*[^]*?\*\/|^\s*\/\/.*|^(import|export) \{[^}]*\}/gm, '');
  const isDeclared = new RegExp(`\\b(const|let|var) +${word}`).test(code);
  return !isDeclared || new RegExp(`${word}(?!${ONLY_ADDS})|\\.${escapeRegExp(name)}\\b(?!${ONLY_ADDS})`).test(code);
}

/** Whether any module both reads a file and names this one, its folder, or a variable or function that is made from either. */
function readsFile(path: string, sources: string[]): boolean {
  const lines = sources.flatMap((source) => source.split('\n'));
  const anyOf = (words: string[]): RegExp => new RegExp(`\\b(${words.map(escapeRegExp).join('|') || '(?!)'})\\b`);
  const names = [parse(path).name, basename(dirname(path))].filter((name) => name !== '.' && !/\d/.test(name));
  for (let round = 0; round < DEEPEST_NAME; round++) {
    const named = anyOf(names);
    const holders = lines
      .filter((line) => named.test(line))
      .flatMap((line) => DECLARES.exec(line)?.slice(1, 3).filter(Boolean) ?? []);
    names.push(...holders);
  }
  const naming = sources.filter((source) => anyOf(names).test(source));
  return naming.length === 0 || naming.some((source) => READS_A_FILE.test(source));
}

/** The files and variables that a run's package ends in, unless some of it also leaves the process. */
function endsOf({ trace: { ledger } }: Outcome): Effect[] {
  const isInside = ({ kind, target }: Effect): boolean => kind === 'file' || target.startsWith(IN_MEMORY);
  const ends = ledger.flatMap((effect, at): Effect[] => {
    if (!isAtOutlet(effect) || effect.refused) return [];
    if (effect.kind !== 'call') return [effect];
    const inner = ledger.filter((other) => other.within === at && other.entry !== undefined);
    const rows = ledger.filter((other) => other.step === effect.step && other.target.startsWith(IN_MEMORY));
    const own = [...inner, ...rows.map((row) => ({ ...row, at: effect.at }))];
    return own.length > 0 ? own : [effect];
  });
  return ends.every(isInside) ? ends : [];
}

/**
 * Where a path's package lies unread, if it goes only to files or variables that no code of the project reads. `loaded`
 * is the text of the agent's own modules. The reader may be in none of those, so the project's other files are read too.
 */
export function unreadStore(spec: Spec, outcome: Outcome, loaded: string[]): Sending | undefined {
  const ends = outcome.delivered && !spec.handoff.screen ? endsOf(outcome) : [];
  if (ends.length === 0) return undefined;
  const mocks = Object.values(spec.mocks ?? {}).map((mock) => resolve(spec.dir, mock));
  const files = listSourceFiles(spec.root).filter((file) => !mocks.includes(file));
  const sources = [...files.map(readText), ...(spec.agent.root === undefined ? [] : loaded)];
  const isRead = (effect: Effect): boolean =>
    (effect.kind === 'file' ? readsFile : readsCollection)(targetName(effect), sources);
  return ends.some(isRead) ? undefined : sendingOf(spec, outcome, ends.at(-1)!);
}
