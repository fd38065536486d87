import { asideOf } from '../../guess/effect.js';
import { isUsuallyAsked, mayBeAsked } from '../../guess/keys.js';
import { askingFor, isForThePerson } from '../../guess/question.js';
import { firstOfEach, unique } from '../../json/lists.js';
import { leavesOf } from '../../json/values.js';
import { shows } from '../../match/shows.js';
import type { Question } from '../../model/contract.js';
import { effectsOf } from '../../notation/effects.js';
import { isForReceiver } from '../../notation/handoff.js';
import { isRequired } from '../../probe/arguments.js';
import type { Fact } from '../../probe/facts.js';
import { follow } from '../../probe/follow.js';
import { withoutIndexes } from '../../probe/list-indexes.js';
import { mayBeOnRecord } from '../../probe/open-ends.js';
import { fieldsOf, type Outcome } from '../../probe/outcome.js';
import { hasValue } from '../../probe/outputs.js';
import type { Replayer } from '../../probe/replayer.js';
import { fieldsShowing } from '../../probe/showing.js';
import { wordsOf } from '../../text/words.js';
import type { Secrets } from './secrets.js';

const MOST_QUESTIONS = 5;

/** An enum or a number that moves the package unseen may be there as a code. Only a question with a `field` could tell. */
async function isSentAsCode(replayer: Replayer, fact: Fact): Promise<boolean> {
  const [version] = fact.held;
  if (!version || !replayer.base.delivered) return false;
  const isCodable = typeof version.value === 'number' || replayer.context.known.members(version.value).length > 0;
  const { extent, isCoded } = await follow(replayer, { fact, version });
  return (isCodable && extent === 'influence') || (extent === 'unknown' && isCoded === true);
}

/**
 * The transfer's own arguments that say who the customer is or what they want. One that may only pick a queue is no
 * question, and its loss is a warning at most.
 */
function givenToTransfer({ facts, request }: Outcome, secrets: string[]): Fact[] {
  return [...facts.values()].filter(({ tool, name, path, versions }) => {
    const { value, steps } = versions.at(-1)!;
    const isLast = tool !== undefined && steps.includes(request.steps.length - 1);
    return (
      isLast &&
      typeof value === 'string' &&
      !secrets.includes(name) &&
      withoutIndexes(name) === name &&
      isForThePerson(path)
    );
  });
}

/** Whether it is plainly lost, or plainly there. One that arrives whenever the model gives it proves nothing. */
async function isPlain(replayer: Replayer, fact: Fact): Promise<boolean> {
  const [version] = fact.held;
  if (!version || replayer.context.known.members(version.value).length > 0) return false;
  if (!replayer.base.delivered) return true;
  const { extent } = await follow(replayer, { fact, version });
  return (
    (extent === 'none' && !mayBeOnRecord(replayer, { fact })) ||
    (extent === 'whole' && isRequired(replayer, { fact, version }))
  );
}

/** Those of the facts that the package carries. An argument that is saved is named by its key. */
async function carriedOf(replayer: Replayer, facts: Fact[]): Promise<Fact[]> {
  const held = replayer.base.delivered
    ? facts.filter(({ name, held }) => held.length > 0 && withoutIndexes(name) === name)
    : [];
  const followed = await Promise.all(held.map((fact) => follow(replayer, { fact, version: fact.held[0]! })));
  const carried = held.filter((_, at) => followed[at]!.extent === 'whole');
  return carried.some(({ tool }) => !tool) ? carried.filter(({ tool }) => !tool) : carried;
}

/** The facts that a desk would most likely ask for: what the customer said, and not what was looked up for them. */
export async function questionsOf(
  replayer: Replayer,
  { secrets: hidden, sent }: Pick<Secrets, 'secrets' | 'sent'>,
): Promise<Record<string, Question>> {
  const outcome = replayer.base;
  const secrets = [...hidden, ...sent];
  const last = outcome.request.steps.length - 1;
  const gathered = [...outcome.facts.values()].filter(({ name, versions }) => {
    const { value, steps, origin, until } = versions.at(-1)!;
    return (
      origin.kind !== 'start' &&
      steps[0]! < last &&
      (until ?? last) >= last &&
      typeof value !== 'boolean' &&
      !hidden.includes(name)
    );
  });
  const facts = gathered.filter(({ name }) => !sent.includes(name));
  const valueOf = (fact: Fact): string | number => fact.versions.at(-1)!.value as string | number;
  const keys = facts.filter(({ tool, name }) => !tool && withoutIndexes(name) === name && mayBeAsked(name));
  const replied = outcome.trace.ledger.flatMap(({ reply }) => leavesOf(reply?.json).map(({ value }) => value));
  /** A label that the agent's own code makes of the customer's choice is still theirs. */
  const isTheirs = (key: Fact): boolean => {
    if (facts.some((fact) => fact.tool && shows(valueOf(key), valueOf(fact), true))) return true;
    const isLookedUp = replied.includes(valueOf(key)) || /\[.+\]|-1$/.test(String(valueOf(key)));
    return isUsuallyAsked(key.name) && !isLookedUp && (!isForReceiver(replayer.context.spec) || isTold(key));
  };
  // What no model was ever shown is kept for the tools, and a receiving agent's tools still have it.
  const isTold = (key: Fact): boolean =>
    outcome.trace.steps.some(({ result }) => fieldsShowing(fieldsOf(result), valueOf(key)).length > 0);
  const said = keys.filter(isTheirs);
  // A Python agent that keeps no session saves to a backend, and its arguments are all that can be followed.
  const posted = facts.filter(
    ({ tool, versions }) =>
      tool &&
      !replayer.context.spec.standIns &&
      effectsOf(outcome.trace, 'request', versions[0]!.steps[0]).some(({ target }) => !target.startsWith('GET ')),
  );
  const stored = facts.filter(
    (fact) =>
      fact.tool &&
      withoutIndexes(fact.name) === fact.name &&
      mayBeAsked(fact.path.join('.')) &&
      !said.some((key) => valueOf(key) === valueOf(fact)) &&
      effectsOf(outcome.trace, 'row', fact.versions[0]!.steps[0]).some(
        (effect) => effect.row && !asideOf(effect) && hasValue(effect, valueOf(fact)),
      ),
  );
  const likely = unique([
    ...(keys.length > 0 ? said : posted),
    ...firstOfEach(stored, (fact) => String(valueOf(fact))),
  ]);
  const own = isForReceiver(replayer.context.spec) ? [] : givenToTransfer(outcome, secrets);
  const arePlain = await Promise.all(own.map((fact) => isPlain(replayer, fact)));
  const coded = await Promise.all(likely.map((fact) => isSentAsCode(replayer, fact)));
  const plain = likely.filter((_, at) => !coded[at]);
  // A contract with no questions cannot pass, so failing those it asks about what the desk is sent.
  const saved = plain.length > 0 ? plain : await carriedOf(replayer, gathered);
  const chosen = [...saved, ...own.filter((_, at) => arePlain[at])].slice(0, MOST_QUESTIONS);
  return Object.fromEntries(
    chosen.map(({ path, name }) => [wordsOf(path.join(' ')).join('_'), { ask: askingFor(path), fact: name }]),
  );
}
