import { likeness } from '../guess/likely.js';
import { leavesOf, same } from '../json/values.js';
import { saysReference } from '../match/said.js';
import { shows, showsDay } from '../match/shows.js';
import type { CallStep, History } from '../model/contract.js';
import type { ReceiverEvidence, Verdict } from '../model/evidence.js';
import type { Json, Scalar } from '../model/json.js';
import type { HistoryTrial, Message } from '../model/route.js';
import { isForReceiver } from '../notation/handoff.js';
import { smallTalk } from '../text/small-talk.js';
import { wordsOf } from '../text/words.js';
import type { Outcome } from './outcome.js';
import type { Replayer } from './replayer.js';
import { fieldsShowing } from './showing.js';

const FEW = 2;
const MANY = 40;

function historyIn({ trace }: Outcome): Message[] {
  const history = Object(trace.delivery?.package).history as Json | undefined;
  return Array.isArray(history) ? (history as unknown as Message[]) : [];
}

/**
 * The messages of a trial that the conversation had: the unrelated ones with the reply before each, and then only the
 * handoff's own call and the words that its arguments came from. The route or the receiver added the rest.
 */
function keptOf(history: Message[], lines: string[], { args = {} }: CallStep): Message[] {
  const told = leavesOf(args).map(({ path, value }) => `${path.findLast((key) => !/^\d+$/.test(key))}: ${value}`);
  const isHeard = ({ role, text }: Message): boolean =>
    [...lines, ...(role === 'user' ? told : [])].some((line) => text?.includes(line));
  const [first, last] = [history.findIndex(isHeard), history.findLastIndex(isHeard)];
  return history.filter(({ role }, at) => {
    if (at > last) return role === 'tool';
    return at < first ? at === first - 1 && role === 'assistant' : role !== 'system';
  });
}

/** Whether the history says the same whatever came before it. */
function isFixed({ base }: Replayer, history: Message[]): boolean {
  const values = [...base.facts.values()].flatMap(({ held }) => held.map(({ value }) => value));
  return (
    same(history as unknown as Json, historyIn(base) as unknown as Json) &&
    !history.some(({ text }) => values.some((value) => shows(text, value)))
  );
}

/** The journey again, with unrelated messages just before its handoff. */
async function trial(replayer: Replayer, verdicts: Verdict[], said: number): Promise<HistoryTrial | undefined> {
  const { request, base, context } = replayer;
  const lines = Array.from({ length: said }, (_, at) => smallTalk(at));
  const steps = request.steps.toSpliced(
    base.trace.handoffStep!,
    0,
    ...lines.map((customer) => ({ customer, isUnrelated: true })),
  );
  const outcome = await replayer.replay({ ...request, steps });
  if (!outcome) return undefined;
  const history = historyIn(outcome);
  const isGone = ({ id, status }: Verdict): boolean => {
    const value = base.heldValue(context.spec.questions[id]!.fact);
    const isShownIn = ({ fields }: Outcome): boolean => fieldsShowing(fields, value!).length > 0;
    return status === 'answered' && value !== undefined && isShownIn(base) && !isShownIn(outcome);
  };
  // Some code puts the conversation into the instructions.
  const given = [...outcome.fields.values()].join('\n');
  return {
    said,
    arrived: lines.filter((line) => given.includes(line)).length,
    messages: history.length,
    kept: keptOf(history, lines, request.steps[base.trace.handoffStep!] as CallStep).length,
    isFixed: isFixed(replayer, history),
    // A mutant may have blanked a message.
    characters: history.reduce((sum, { text }) => sum + (text?.length ?? 0), 0),
    lost: verdicts.filter(isGone).map(({ id }) => id),
  };
}

/** The least history with which each answered question would still be answered, on this journey. */
function leastFor({ base }: Replayer, verdicts: Verdict[]): History {
  const history = historyIn(base);
  const countFrom = (field: string): number =>
    history
      .slice(Number(/^history\.(\d+)/.exec(field)?.[1] ?? history.length))
      .filter(({ role }, at) => at === 0 || role !== 'system').length;
  const needs = verdicts
    .filter(({ status, fields }) => status === 'answered' && fields.length > 0)
    .map(({ fields }) => Math.min(...fields.map(countFrom)));
  const last = Math.max(0, ...needs);
  return last > 0 ? { last } : 'none';
}

/** What a route sends of the conversation. Absent unless the package is what a receiving agent was given. */
export async function probeReceiver(replayer: Replayer, verdicts: Verdict[]): Promise<ReceiverEvidence | undefined> {
  const { handoff } = replayer.context.spec;
  const { trace, delivered } = replayer.base;
  if (!delivered || !isForReceiver({ handoff })) return undefined;
  const [short, long] = await Promise.all([FEW, MANY].map((said) => trial(replayer, verdicts, said)));
  const to = handoff.to ?? trace.steps[trace.delivery!.step]!.receivers!.at(-1)!;
  return { to, short, long, least: leastFor(replayer, verdicts) };
}

/** A question's verdict, unless the receiver's instructions hold a random value under the name of its fact. */
export async function unlessInvented(replayer: Replayer, verdict: Verdict): Promise<Verdict> {
  const { base, context } = replayer;
  const asked = base.facts.get(context.spec.questions[verdict.id]!.fact);
  const given = asked?.held[0]?.value;
  const instructions = base.fields.get('instructions');
  if (!isForReceiver(context.spec) || !asked || given === undefined || shows(instructions, given)) return verdict;
  for (const { name, path, tool, held } of base.facts.values()) {
    const value = held.at(-1)?.value;
    if (tool || value === undefined || likeness(path.at(-1)!, asked.path.at(-1)!) <= 1 || !shows(instructions, value))
      continue;
    const redrawn = await replayer.replay({ ...replayer.request, seed: 1 });
    if (!redrawn || shows(redrawn.fields.get('instructions'), value)) continue;
    const wrong = { kind: 'invented' as const, field: 'instructions', fact: name, value: String(value) };
    return { id: verdict.id, status: 'lost', origin: verdict.origin, fields: [], wrong };
  }
  return verdict;
}

/** Whether a customer's words may be a value in another form: "four", "3rd of May", "by the aisle". */
function maySay(text: string, value: Scalar): boolean {
  const digits = String(value).replace(/\D/g, '');
  const words = wordsOf(text);
  return (
    shows(text, value) ||
    showsDay(text, value) ||
    saysReference(text, String(value)) ||
    (digits.length >= 7 && text.replace(/\D/g, '').includes(digits.slice(-7))) ||
    (digits === '' && wordsOf(String(value)).some((word) => word.length > 3 && words.includes(word)))
  );
}

/** A loss is not certain if the receiver is given words of the customer's that a replay could not alter. */
export function unlessReworded({ base, context }: Replayer, verdict: Verdict): Verdict {
  const { fact, field } = context.spec.questions[verdict.id]!;
  const value = base.heldValue(fact);
  if (!isForReceiver(context.spec) || !verdict.stop || field !== undefined || value === undefined) return verdict;
  const arrived = base.request.steps.flatMap((step) =>
    'customer' in step && historyIn(base).some(({ text }) => text.includes(step.customer)) ? step.customer : [],
  );
  if (typeof value === 'boolean' || !arrived.some((text) => maySay(text, value))) return verdict;
  const doubt =
    "the customer's words arrive, but say it in a form that a replay cannot alter. Have the customer step say the value as the tool gets it";
  return { id: verdict.id, status: 'unknown', origin: verdict.origin, fields: [], doubt };
}
