import { leavesOf } from '../json/values.js';
import { shows } from '../match/shows.js';
import type { PathEvidence, Taint } from '../model/evidence.js';
import { coveredBy } from '../notation/fact-name.js';
import { escapeRegExp } from '../text/patterns.js';
import type { Subject } from './alter.js';
import type { Outcome } from './outcome.js';
import { recordsOf } from './outputs.js';
import type { Replayer } from './replayer.js';
import { dependentOutputs, type Trials, type View } from './secret-trials.js';

const WORD = /[\p{L}\p{N}]+/gu;

/**
 * Each word of the wording, keyed by line, position and length, so that words of different sentences are not compared.
 */
function wordsSaid({ trace }: Outcome): View {
  const texts = Object.values(trace.wording).flat();
  return new Map(
    texts.flatMap((text, line) =>
      (text.match(WORD) ?? []).map((word, at) => [`${line} ${at} ${word.length}`, word] as const),
    ),
  );
}

/** The values, words and keys that were made from one value of a secret, in any encoding. No report may keep them. */
export function taintOf(replayer: Replayer, { version: { value } }: Subject, trials: Trials): Taint {
  const viewOf = (outcome: Outcome): View =>
    new Map(leavesOf(recordsOf(outcome)).map((leaf) => [leaf.path.join('.'), leaf.value]));
  const keysOf = (outcome: Outcome): Set<string> =>
    new Set([
      ...[...outcome.facts.values(), ...leavesOf(recordsOf(outcome))].flatMap(({ path }) => path),
      ...outcome.trace.steps.flatMap(({ reads }) => reads),
    ]);
  const said = wordsSaid(replayer.base);
  const keys = keysOf(replayer.base);
  const named = [...keys].filter((key) => String(value).length > 2 && shows(key, value));
  // A key is made from the secret only if it changes with it. `password` does not, even if the password is "password".
  const isRenamed = (key: string): boolean =>
    trials.counted
      .map(keysOf)
      .some(
        (others) => !others.has(key) && [...others].some((other) => !keys.has(other) && other.length === key.length),
      );
  return {
    fields: dependentOutputs(replayer, trials, viewOf).filter(
      (name) => !coveredBy(replayer.context.spec.secrets, name.replace(/^session\./, '')),
    ),
    words: dependentOutputs(replayer, trials, wordsSaid).flatMap((place) =>
      said.has(place) ? String(said.get(place)) : [],
    ),
    keys: named.filter((key) => /\d{3}/.test(key) || isRenamed(key)),
  };
}

export function withoutWords(text: string, tainted: string[]): string {
  return text.replace(WORD, (word) => (tainted.includes(word) ? '{secret}' : word));
}

/** A finding names keys and quotes wording, and either may have been made from a secret. */
export function withoutSecrets(path: PathEvidence): PathEvidence {
  const { keys = [], words = [] } = path.taint ?? {};
  const hide = (text: string): string => withoutWords(text, words);
  const wording = Object.fromEntries(Object.entries(path.wording).map(([id, texts]) => [id, texts.map(hide)]));
  if (keys.length === 0) return { ...path, wording };
  const { writes, reads, verdicts, accounts, leaks, exposures, secretKeys } = path;
  const pattern = new RegExp(`(?<![^. ])(${keys.map(escapeRegExp).join('|')})(?![^. ])`, 'g');
  const named = JSON.stringify(
    { writes, reads, verdicts, accounts, leaks, exposures, secretKeys },
    (_, value: unknown) => (typeof value === 'string' ? value.replace(pattern, '*') : value),
  );
  return { ...path, ...(JSON.parse(named) as Partial<PathEvidence>), wording };
}
