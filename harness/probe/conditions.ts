import { listOf } from '../json/lists.js';
import type { Question } from '../model/contract.js';
import type { Verdict } from '../model/evidence.js';
import type { Subject } from './alter.js';
import { arrives, follow } from './follow.js';
import type { Outcome } from './outcome.js';
import { Replayer } from './replayer.js';
import { scopesOf } from './scopes.js';

/** Whether the desk needs the answer on this run. A flag that was never set counts as false. */
export function applies(outcome: Outcome, { when = {} }: Question): boolean {
  return Object.entries(when).every(([fact, wanted]) => {
    const held = outcome.heldValue(fact);
    return [wanted].flat().some((value) => (held === undefined ? !value && value !== 0 : value === held));
  });
}

/** The answer to another question with which a lost value would arrive. It is tried as the written journeys give it. */
export async function neededFor(replayer: Replayer, question: Question, lost: Subject): Promise<Verdict['needs']> {
  const { base, context, request } = replayer;
  const examples = context.written.filter(
    (outcome) => outcome.delivered && outcome.heldValue(lost.fact.name) !== undefined,
  );
  for (const { fact } of Object.values(context.spec.questions).filter((other) => other.fact !== question.fact)) {
    for (const example of examples) {
      const [wanted, now] = [example, base].map((outcome) => outcome.facts.get(fact));
      const value = wanted?.held[0]?.value;
      if (value === undefined || value === now?.held[0]?.value) continue;
      const isChoice =
        typeof value === 'boolean' || context.known.members(value).length > 0 || context.known.isSpelt(value);
      if (!isChoice) continue;
      const giving = listOf(example.request.steps[wanted!.held[0]!.steps.at(-1)!]);
      const replay = now?.held[0]
        ? await replayer.alter({ fact: now, version: now.held[0] }, value)
        : await replayer.replay({ ...request, steps: request.steps.toSpliced(base.trace.handoffStep!, 0, ...giving) });
      const held = replay?.facts.get(lost.fact.name);
      if (!replay || !held?.held[0]) continue;
      const other = await Replayer.open(context, replay);
      const [scope] = scopesOf(other, question.field);
      if (arrives(await follow(other, { fact: held, version: held.held[0] }, scope))) return { fact, value };
    }
  }
  return undefined;
}
