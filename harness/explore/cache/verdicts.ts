import { groupBy, unique } from '../../json/lists.js';
import { memoize } from '../../json/memoize.js';
import { isUnder } from '../../json/path.js';
import { shows } from '../../match/shows.js';
import type { Question } from '../../model/contract.js';
import type { Verdict } from '../../model/evidence.js';
import type { Subject } from '../../probe/alter.js';
import { applies } from '../../probe/conditions.js';
import { withoutIndexes } from '../../probe/list-indexes.js';
import type { Replayer } from '../../probe/replayer.js';
import { scopesOf } from '../../probe/scopes.js';
import { heldParts, wasWithdrawn } from '../../probe/verdict.js';
import { stillShown } from '../../probe/withdrawn.js';
import { branchOf, shapeOf } from './keys.js';

/** The values that were taken back and may still be sent, each with the tool that took it back. */
function leftBehind(replayer: Replayer, question: Question): unknown[] {
  return scopesOf(replayer, question.field)
    .flatMap((scope) => stillShown(replayer, question, scope))
    .map(({ version: { value, until } }) => [value, Object(replayer.request.steps[until!]).tool]);
}

const alike = new WeakMap<Replayer, Map<string, string[]>>();

/** The package's fields, by their names without list indexes. */
function fieldsLike(replayer: Replayer): Map<string, string[]> {
  if (!alike.has(replayer)) alike.set(replayer, groupBy(replayer.base.fields.keys(), withoutIndexes));
  return alike.get(replayer)!;
}

/** The verdicts that the probe has given, by the values of the question's fact and the fields that bear on it. */
export class VerdictCache {
  private readonly verdicts = new Map<string, Verdict>();
  /** For each question, the fields that have carried its fact on some path. */
  private readonly carriers = new Map<string, Set<string>>();

  /** A number for each branch, whose text grows with the session. */
  private readonly branches = memoize<string, number>(() => this.branchCount++);
  private branchCount = 0;

  get(replayer: Replayer, id: string): Verdict | undefined {
    const question = replayer.context.spec.questions[id]!;
    // The probe needs no replay for a question that does not apply, or a fact that is not held and left nothing behind.
    if (!applies(replayer.base, question)) return { id, status: 'not-applicable', fields: [] };
    const held = heldParts(replayer, question).flat();
    if (held.length === 0 && leftBehind(replayer, question).length === 0) return { id, status: 'open', fields: [] };
    return (
      this.verdicts.get(this.presenceKey(replayer, id, held)) ?? this.verdicts.get(this.absenceKey(replayer, id, held))
    );
  }

  set(replayer: Replayer, verdict: Verdict): Verdict {
    const { id, status, partial, fields } = verdict;
    if (status === 'not-applicable') return verdict;
    const held = heldParts(replayer, replayer.context.spec.questions[id]!).flat();
    this.carriers.set(id, new Set([...(this.carriers.get(id) ?? []), ...fields.map(withoutIndexes)]));
    const isWhole = status === 'answered' && !partial && !verdict.went;
    this.verdicts.set(isWhole ? this.presenceKey(replayer, id, held) : this.absenceKey(replayer, id, held), verdict);
    return verdict;
  }

  /** That a fact arrives whole rests on its values and on the fields that carry it, whatever else the package has. */
  private presenceKey(replayer: Replayer, id: string, held: Subject[]): string {
    const question = replayer.context.spec.questions[id]!;
    const { field } = question;
    const scopes = scopesOf(replayer, field);
    const { fields: all } = replayer.base;
    const names =
      field === undefined
        ? [...(this.carriers.get(id) ?? [])].flatMap((carrier) => fieldsLike(replayer).get(carrier) ?? [])
        : scopes.flatMap((scope) => (all.has(scope) ? scope : [...all.keys()].filter((name) => isUnder(name, scope))));
    // A field that was shown to follow a fact, and that is again the fact itself, needs no replay for each new value.
    const value = held[0]?.version.value;
    const isCopy =
      held.length === 1 &&
      typeof value !== 'boolean' &&
      !question.labels &&
      names.length > 0 &&
      names.every((name) => all.get(name) === value);
    const fields = names.map((name) => [name, isCopy || all.get(name)]);
    const values = held.map(({ fact, version }) => [
      fact.name,
      isCopy ? typeof value : version.value,
      version.origin,
      isCopy,
    ]);
    const typed = replayer.freeText.filter((text) => held.some(({ version }) => version.value === text.version.value));
    return JSON.stringify([
      id,
      this.branches(branchOf(replayer)),
      values,
      fields,
      typed.map(({ fact }) => fact.name),
      replayer.base.raised,
      leftBehind(replayer, question),
    ]);
  }

  /** Any other verdict also rests on where else the fact might be: a new field, or one that shows any value it has had. */
  private absenceKey(replayer: Replayer, id: string, held: Subject[]): string {
    const showing = held.flatMap(({ fact }) =>
      fact.versions.flatMap(({ value }) =>
        [...replayer.base.fields].flatMap(([name, text]) => (shows(text, value) ? [[name, value]] : [])),
      ),
    );
    const withdrawn = held.map((subject) => wasWithdrawn(replayer, subject));
    const sent = unique(
      replayer.base.trace.ledger.flatMap(({ entry, refused }) => (entry ? `${entry} ${refused}` : [])),
    );
    // Another answer may decide whether this one is sent.
    const { spec, known } = replayer.context;
    const choices = Object.values(spec.questions)
      .map(({ fact }) => replayer.base.heldValue(fact))
      .map((value) => (value === undefined || typeof value === 'boolean' || known.isSpelt(value) ? value : ''));
    return JSON.stringify([this.presenceKey(replayer, id, held), shapeOf(replayer), showing, withdrawn, sent, choices]);
  }
}
