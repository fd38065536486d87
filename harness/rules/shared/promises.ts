import { findBlanketPromise, promisesIn } from '../../guess/promise/index.js';
import { unique } from '../../json/lists.js';
import { ownValue } from '../../json/values.js';
import type { Evidence, Variant, Verdict } from '../../model/evidence.js';
import type { Place, ScannedText } from '../../model/scan.js';
import { unexcused } from './ignores.js';

const LONGEST_QUOTE = 160;

export function quote(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return `"${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}...` : line}"`;
}

/** The sentence of a wording that reads as a blanket promise. */
export function blanketIn(texts: string[] = []): string | undefined {
  return texts.map(findBlanketPromise).find((found) => found !== undefined);
}

/** The words of a text that were read as a blanket promise, for a refusal to name. */
export function blanketWords(text: string | undefined): string | undefined {
  const { words } = promisesIn(text ?? '').find(({ isNearMiss }) => !isNearMiss) ?? {};
  return words && `${quote(words)} as a promise of everything`;
}

/** The words that come close to a blanket promise, in a wording that is not held to one. */
export function nearMissesOf(evidence: Evidence, id: string): string[] {
  const { source, promises } = evidence.spec.wording[id]!;
  if ('receipt' in source || promises === 'everything') return [];
  const found = linesOf(evidence, id).map(promisesIn);
  return unique(
    found.flatMap((some) => (some.every(({ isNearMiss }) => isNearMiss) ? some.map(({ words }) => words) : [])),
  );
}

export function variantsOf({ variants }: Evidence, id: string): Variant[] {
  return ownValue(variants, id) ?? [];
}

/** Every line of a wording, on any conversation. */
export function linesOf(evidence: Evidence, id: string): string[] {
  return unique([...(evidence.wording[id] ?? []), ...variantsOf(evidence, id).map(({ line }) => line)]);
}

/** Whether a part of an answer is missing, and the contract does not say that the rest is enough. */
export function lacksAPart({ spec }: Evidence, { id, partial }: Verdict): boolean {
  if (spec.rules?.['fact-partial'] === 'off') return false;
  return partial !== undefined && unexcused(spec.ignore, 'fact-partial', [spec.questions[id]!.fact]).length > 0;
}

/** What a wording vouches for. `after` wording speaks of every question, whether it names it or not. */
export function reachOf(evidence: Evidence, id: string): { everything: boolean; questions: readonly string[] } {
  const { spec, paths } = evidence;
  const { spoken, promises, source } = spec.wording[id]!;
  if ('receipt' in source) return { everything: false, questions: [] };
  // A generated path is judged before the variants are known.
  const said = paths.flatMap(({ wording }) => ownValue(wording, id) ?? []);
  const everything = promises === 'everything' || blanketIn([...linesOf(evidence, id), ...said]) !== undefined;
  const isAll = everything || spoken === 'after';
  return {
    everything: everything && spoken === 'before',
    questions: isAll ? Object.keys(spec.questions) : (promises ?? []),
  };
}

/** The promise of everything in a text of the source, and the line that it is on. */
export function promiseWritten({ text, file, line }: ScannedText): { promise: string; place: Place } | undefined {
  const promise = findBlanketPromise(text);
  if (promise === undefined) return undefined;
  const before = text.split('\n').findIndex((row) => row.includes(promise.slice(0, 20)));
  return { promise, place: { file, line: line + Math.max(before, 0) } };
}
