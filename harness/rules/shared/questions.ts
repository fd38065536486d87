import { firstOfEach } from '../../json/lists.js';
import type { Question } from '../../model/contract.js';
import type {
  Account,
  Evidence,
  HandoffEvidence,
  PathEvidence,
  SourceEvidence,
  Verdict,
} from '../../model/evidence.js';
import type { Draft } from './rule.js';

export interface Sighting {
  path: PathEvidence;
  verdict: Verdict;
  question: Question;
}

/** Every question on every path. */
function sightings({ paths = [], spec }: SourceEvidence): Sighting[] {
  return paths.flatMap((path) =>
    path.verdicts.map((verdict) => ({ path, verdict, question: spec!.questions[verdict.id]! })),
  );
}

/** For each question, the first path on which its verdict fits. */
export function questionsWhere(evidence: SourceEvidence, fits: (verdict: Verdict) => unknown): Sighting[] {
  return firstOfEach(
    sightings(evidence).filter(({ verdict }) => fits(verdict)),
    ({ verdict }) => verdict.id,
  );
}

export function about({ path, verdict, question }: Sighting): Pick<Draft, 'journey' | 'question' | 'fact'> {
  return { journey: path.journey, question: verdict.id, fact: question.fact };
}

/** The paths that delivered a package. */
export function deliveries({ paths }: Evidence): (PathEvidence & { handoff: HandoffEvidence })[] {
  return paths.flatMap((path) => (path.handoff?.delivered ? [{ ...path, handoff: path.handoff }] : []));
}

/** The facts whose best fate on any path is this one. An argument that is saved to a key is named by the key. */
export function factsLeft({ paths }: Evidence, fate: 'unaccounted' | 'unknown'): (Account & { journey: string })[] {
  const all = paths.flatMap(({ accounts, journey }) => accounts.map((account) => ({ ...account, journey })));
  const better = new Set(
    all.filter((account) => account.fate !== fate && account.fate !== 'unaccounted').map(({ fact }) => fact),
  );
  const left = firstOfEach(
    all.filter((account) => account.fate === fate && !better.has(account.fact)),
    ({ fact }) => fact,
  );
  const keys = new Set(left.filter(({ origin }) => origin.kind !== 'argument').map(({ fact }) => fact));
  return left.filter(({ origin, copies }) => origin.kind !== 'argument' || !copies.some((copy) => keys.has(copy)));
}

/** Orders what was saved before the argument that chose it. */
export function savedFirst(a: Account, b: Account): number {
  return Number(a.origin.kind === 'argument') - Number(b.origin.kind === 'argument');
}
