import { asideOf, usesACredential } from '../guess/effect.js';
import { leavesOf, same } from '../json/values.js';
import { plainText } from '../match/shows.js';
import type { Effect } from '../model/effect.js';
import type { Leak } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { isAtOutlet, isSameRecord, spokenIn, storeOf } from '../notation/effects.js';
import { deskName } from '../notation/handoff.js';
import type { Outcome } from './outcome.js';
import { EARLIER_PACKAGE, NAMES, outputsOf, partsOf, SCREENS, sourceOf, SPEECH } from './outputs.js';
import type { Replayer } from './replayer.js';
import { givesAway } from './secret-values.js';
import { placeOf, sendingOf } from './sending.js';

/** One value of a secret. `madeAt` is the step whose code made it up, if one did. */
interface Value {
  value: Scalar;
  madeAt?: number;
}

/** Whether an effect has the value as a field or a part of its URL, as one that looks it up would, and in no sentence. */
function hasAlone(effect: Effect, value: Scalar): boolean {
  const has = givesAway(value);
  const isAlone = ([part, text]: [string, Scalar]): boolean =>
    part === 'url' || part === 'headers.authorization' || plainText(text) === plainText(value);
  return [...partsOf(effect)].filter(([, text]) => has(text)).every(isAlone);
}

/** Whether the step goes another way when the effect fails. An answer that nothing heeds checks nothing. */
async function isHeeded(replayer: Replayer, { kind, entry, step, refused, reply }: Effect): Promise<boolean> {
  // After an answer of no, a failure may rightly change nothing.
  const saysNo = refused || leavesOf(reply?.json).some(({ value }) => value === false);
  if (kind !== 'request' || saysNo) return true;
  const outages = [undefined, { entry: entry!, how: 'status' as const }];
  const runs = await Promise.all(outages.map((outage) => replayer.run({ ...replayer.request, outage })));
  const [good, bad] = runs.map(({ trace }) => [trace.steps[step], trace.failure?.step, spokenIn(trace, step)]);
  return !same(good, bad);
}

/** Whether a request goes to the one host that checks a secret, or that gives it to the customer. */
async function isToChecker(replayer: Replayer, effect: Effect, { value, madeAt }: Value): Promise<boolean> {
  const has = givesAway(value);
  const carrying = replayer.base.trace.ledger.filter(
    (other) => other.kind === 'request' && !asideOf(other) && [...partsOf(other).values()].some(has),
  );
  const isThere = (other: Effect): boolean => storeOf(other) === storeOf(effect);
  const named = carrying.filter((other) => usesACredential(other) || other.step === madeAt);
  if (named.length > 0) return named.some(isThere);
  const [first = effect] = carrying;
  return isThere(first) && hasAlone(first, value) && isHeeded(replayer, first);
}

/** An app's own backend often both checks a secret and takes the handoff, so the host alone does not tell. */
async function audienceBeside(replayer: Replayer, effect: Effect, secret: Value): Promise<Leak['to'] | undefined> {
  const { ledger, handoffStep = Infinity } = replayer.base.trace;
  if (usesACredential(effect, deskName(replayer.context.spec)) || effect.step === secret.madeAt) return undefined;
  const isOfHandoff =
    effect.step >= handoffStep || ledger.some((other) => isAtOutlet(other) && isSameRecord(other, effect));
  if (isOfHandoff || !hasAlone(effect, secret.value)) return 'desk';
  return (await isHeeded(replayer, effect)) ? undefined : 'host';
}

/** Who gets a secret that is in an output. Nobody, if that is where the secret is meant to go. */
export async function audienceOf(replayer: Replayer, output: string, secret: Value): Promise<Leak['to'] | undefined> {
  const { base, context } = replayer;
  const { effect } = sourceOf(base, output) ?? {};
  if (!effect) return output === SPEECH ? 'speech' : 'desk';
  if (effect.kind === 'result') {
    const given = base.trace.steps[effect.step]!.args ?? Object(base.request.steps[effect.step]).args;
    return leavesOf(given).some((leaf) => givesAway(secret.value)(leaf.value)) ? undefined : 'result';
  }
  if (isAtOutlet(effect)) return 'desk';
  const aside = asideOf(effect, effect.desk && deskName(context.spec));
  if (aside) return aside === 'metric' ? 'log' : aside;
  if (effect.desk) return audienceBeside(replayer, effect, secret);
  // The agent's own files and tables are its session.
  return effect.kind !== 'request' || (await isToChecker(replayer, effect, secret)) ? undefined : 'host';
}

/** The effect that put a text in the package or in speech. */
function carrierOf(outcome: Outcome, output: string, value: Scalar): Effect | undefined {
  const { ledger } = outcome.trace;
  if (output === SPEECH)
    return ledger.find(({ kind, payload }) => kind === 'speech' && givesAway(value)(payload as string));
  const text = outputsOf(outcome).get(output)!;
  const outlets = ledger.filter(isAtOutlet);
  return outlets.find((effect) => [...partsOf(effect).values()].includes(text)) ?? outlets.at(-1);
}

function nameOfPart(part: string): string {
  if (part.startsWith('headers.')) return `the header ${part.slice('headers.'.length)} of `;
  return part.startsWith('body.') ? `the field ${part.slice('body.'.length)} of ` : part === 'url' ? 'the URL of ' : '';
}

/** An output in words, and the line of the agent that it comes from. */
export function whereIs(
  { base, context: { spec } }: Replayer,
  output: string,
  value: Scalar,
): Pick<Leak, 'where' | 'at' | 'tool'> {
  const { effect, part = '' } = sourceOf(base, output) ?? {};
  if (!effect) {
    const carrier = carrierOf(base, output, value);
    const field = output.replace(EARLIER_PACKAGE, '');
    const whole = field === output ? 'the package' : 'another package';
    const inPackage = field ? `the field ${field}${field === output ? '' : ` of ${whole}`}` : whole;
    const where = [SPEECH, ...SCREENS, NAMES].includes(output) ? output : inPackage;
    return { where, at: carrier && placeOf(spec, carrier) };
  }
  const { to, at } = sendingOf(spec, base, effect);
  if (effect.kind === 'result') return { where: `the result of ${to}`, tool: to };
  return { where: effect.kind === 'print' ? 'what is printed' : `${nameOfPart(part)}'${to}'`, at };
}
