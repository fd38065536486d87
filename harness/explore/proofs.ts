import { isUnder, pathText } from '../json/path.js';
import { isEmpty } from '../json/values.js';
import { shows } from '../match/shows.js';
import type { Question } from '../model/contract.js';
import type { PathEvidence, Verdict } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { covers } from '../notation/fact-name.js';
import { withoutIndexes } from '../probe/list-indexes.js';
import type { Outcome } from '../probe/outcome.js';

/** A question that has been lost this often is not probed again for each new value. */
const ENOUGH_LOSSES = 3;

/** What has been proved of one question, so that most paths need no replay to judge it. */
export class Proof {
  private readonly fields = new Set<string>();
  private readonly verdicts = new Map<string, Verdict>();
  private readonly losses: Verdict[] = [];
  private whole: Verdict | undefined;

  constructor(
    readonly id: string,
    readonly question: Question,
    written: PathEvidence[],
  ) {
    for (const verdict of written.flatMap((path) => path.verdicts)) if (verdict.id === id) this.learn(verdict);
  }

  /** The verdict on a path. `prove` is called only if the path is unlike any that was proved before. */
  async verdictOn(outcome: Outcome, prove: () => Promise<Verdict>): Promise<Verdict> {
    const { fact: name, emptyValues, alwaysAsk, field } = this.question;
    const held = [...outcome.facts.values()].flatMap((fact) => {
      const version = covers(name, fact.name) ? fact.held.find(({ value }) => !isEmpty(value, emptyValues)) : undefined;
      return version ? [{ name: withoutIndexes(fact.name), value: version.value }] : [];
    });
    if (alwaysAsk || held.length === 0) return { id: this.id, status: 'open', fields: [] };
    const scope = field === undefined ? undefined : pathText(field);
    const proven = [...outcome.fields].filter(([key]) =>
      scope === undefined ? this.fields.has(withoutIndexes(key)) : isUnder(key, scope),
    );
    const texts = new Set(proven.map(([, text]) => text));
    const isShown = (value: Scalar): boolean =>
      typeof value !== 'boolean' && (texts.has(value) || proven.some(([, text]) => shows(text, value, true)));
    const unshown = held.filter(({ value }) => !isShown(value));
    const isMapped = unshown.length === held.length;
    // Where a field shows the fact, only which parts it leaves out matters. Where none does, the values do.
    const key = JSON.stringify(isMapped ? [held, proven] : [[...new Set(unshown.map((part) => part.name))].sort()]);
    const known =
      this.verdicts.get(key) ?? (isMapped && this.fields.size === 0 ? this.losses[ENOUGH_LOSSES] : undefined);
    if (known) return known;
    const verdict = unshown.length === 0 && this.whole ? this.whole : await prove();
    this.verdicts.set(key, verdict);
    this.learn(verdict);
    return verdict;
  }

  private learn(verdict: Verdict): void {
    if (verdict.status === 'lost') this.losses.push(verdict);
    if (verdict.status !== 'answered') return;
    for (const field of verdict.fields) this.fields.add(withoutIndexes(field));
    if (!verdict.partial) this.whole ??= verdict;
  }
}
