import { identifiesCustomer, isUsuallyAsked, mayBeAsked } from '../../guess/keys.js';
import { isForADesk } from '../../guess/transfer.js';
import { unique } from '../../json/lists.js';
import { isObject, unwrap } from '../../json/values.js';
import { shows } from '../../match/shows.js';
import type { PackageSource, Question } from '../../model/contract.js';
import type { Json } from '../../model/json.js';
import type { Scan } from '../../model/scan.js';
import { argumentName } from '../../notation/fact-name.js';
import { isForReceiver } from '../../notation/handoff.js';
import type { Fact } from '../../probe/facts.js';
import { follow } from '../../probe/follow.js';
import { withoutIndexes } from '../../probe/list-indexes.js';
import { fieldsOf, type Outcome } from '../../probe/outcome.js';
import type { Replayer } from '../../probe/replayer.js';
import { fieldsShowing } from '../../probe/showing.js';
import { wordsOf } from '../../text/words.js';
import { fromSpecs } from './candidates.js';
import type { Secrets } from './secrets.js';

const MOST_QUESTIONS = 5;

/** How many of the journey's facts a value shows. */
function factsShown(value: Json | undefined, { facts }: Outcome): number {
  const fields = fieldsOf(value);
  return [...facts.values()].filter(({ versions }) =>
    versions.some((version) => typeof version.value !== 'boolean' && fieldsShowing(fields, version.value).length > 0),
  ).length;
}

/** Where the transfer's package is seen: in its request, in a part of its result, or in what it hands to the desk's code. */
export function packageOf(outcome: Outcome, scan: Scan, tool: string, cwd: string): PackageSource {
  const { exchanges = [], result = null } = outcome.trace.steps.at(-1) ?? {};
  const sent = exchanges.filter(({ target }) => !target.startsWith('GET ')).reverse();
  const [request] = sent.sort((a, b) => factsShown(b.body, outcome) - factsShown(a.body, outcome));
  if (request) return { request: request.entry };
  const [{ emitter, dispatch } = {}] = scan.homeMade ?? [];
  if (emitter) return { call: `${fromSpecs(cwd, dispatch!.file)}#${emitter}`, arg: 1 };
  const returned = unwrap(result);
  const parts = Object.entries(isObject(returned) ? returned : {}).filter(([, value]) => isObject(unwrap(value)));
  const [part] = parts.sort(([, a], [, b]) => factsShown(b, outcome) - factsShown(a, outcome));
  if (part) return { result: part[0] };
  const call = scan.tools.find(({ name }) => name === tool)?.transfer?.exits.findLast(({ how }) => how === 'call');
  if (!call?.target || factsShown(result, outcome) > 1) return { result: [] };
  const [module = '', name] = call.target.split('#');
  return { call: `${fromSpecs(cwd, module)}#${name}`, ...(call.argument ? { arg: call.argument } : {}) };
}

/** Of the tables that a journey inserted into, the one that a desk would read. */
export function tableOf(tables: Json | undefined, outcome: Outcome): string | undefined {
  const scoreOf = ([name, rows]: [string, Json]): number => (isForADesk(name) ? 100 : 0) + factsShown(rows, outcome);
  return Object.entries(isObject(tables) ? tables : {}).sort((a, b) => scoreOf(b) - scoreOf(a))[0]?.[0];
}

/** An enum or a number that moves the package unseen may be there as a code. Only a question with a `field` could tell. */
async function isSentAsCode(replayer: Replayer, fact: Fact): Promise<boolean> {
  const [version] = fact.held;
  if (!version || !replayer.base.delivered) return false;
  const isCodable = typeof version.value === 'number' || replayer.context.known.members(version.value).length > 0;
  return isCodable && (await follow(replayer, { fact, version })).extent === 'influence';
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
      tool && outcome.trace.steps[versions[0]!.steps[0]!]?.exchanges.some(({ target }) => !target.startsWith('GET ')),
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
