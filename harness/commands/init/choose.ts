import { identifiesCustomer, isUsuallyAsked, mayBeAsked } from '../../guess/keys.js';
import { unique } from '../../json/lists.js';
import { shows } from '../../match/shows.js';
import type { Question } from '../../model/contract.js';
import { effectsOf } from '../../notation/effects.js';
import { argumentName } from '../../notation/fact-name.js';
import { isForReceiver } from '../../notation/handoff.js';
import type { Fact } from '../../probe/facts.js';
import { follow } from '../../probe/follow.js';
import { withoutIndexes } from '../../probe/list-indexes.js';
import { fieldsOf, type Outcome } from '../../probe/outcome.js';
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

/** Who the customer is, where the desk has that only from the transfer's own arguments. */
function retypedByModel({ facts, fields, request }: Outcome, secrets: string[]): Fact[] {
  return [...facts.values()].filter(({ tool, name, path, versions }) => {
    const { value, steps } = versions.at(-1)!;
    return (
      tool !== undefined &&
      steps[0] === request.steps.length - 1 &&
      typeof value === 'string' &&
      !secrets.includes(name) &&
      identifiesCustomer(path.join(' ')) &&
      fieldsShowing(fields, value).length > 0
    );
  });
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

/** The facts that a desk would most likely ask for: first what the customer said, then what was looked up for them. */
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
  const said = keys.filter((key) => facts.some((fact) => fact.tool && shows(valueOf(key), valueOf(fact), true)));
  // What no model was ever shown is kept for the tools, and a receiving agent's tools still have it.
  const isTold = (key: Fact): boolean =>
    outcome.trace.steps.some(({ result }) => fieldsShowing(fieldsOf(result), valueOf(key)).length > 0);
  const looked = keys.filter(
    (key) => isUsuallyAsked(key.name) && (!isForReceiver(replayer.context.spec) || isTold(key)),
  );
  // An agent that keeps no session saves to a backend, and its arguments are all that can be followed.
  const posted = facts.filter(
    ({ tool, versions }) =>
      tool &&
      effectsOf(outcome.trace, 'request', versions[0]!.steps[0]).some(({ target }) => !target.startsWith('GET ')),
  );
  const saved = unique(keys.length > 0 ? [...said, ...looked] : posted);
  const likely = saved.length > 0 ? saved : retypedByModel(outcome, secrets);
  const coded = await Promise.all(likely.map((fact) => isSentAsCode(replayer, fact)));
  const plain = likely.filter((_, at) => !coded[at]);
  // A contract with no questions cannot pass, so failing those it asks about what the desk is sent.
  const chosen = (plain.length > 0 ? plain : await carriedOf(replayer, gathered)).slice(0, MOST_QUESTIONS);
  return Object.fromEntries(
    chosen.map(({ path, tool, name }) => {
      const words = wordsOf(path.join(' '));
      return [
        words.join('_'),
        { ask: `What is the ${words.join(' ')}?`, fact: tool ? argumentName(tool, path.slice(0, 1)) : name },
      ];
    }),
  );
}
