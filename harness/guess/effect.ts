// What the address and the shape of an effect suggest about its purpose.
import { isObject, leavesOf, unwrap } from '../json/values.js';
import type { Effect } from '../model/effect.js';
import type { Json, Scalar } from '../model/json.js';
import {
  contentOf,
  hasNoStub,
  mayBeOfATable,
  methodOf,
  resourceOf,
  statementOf,
  statementWrites,
  storeOf,
} from '../notation/effects.js';
import { phraseOf, wordsOf } from '../text/words.js';
import { announcesTransfer, claimsHandoff } from './speech.js';
import { isForADesk, movesACall, namesAPerson, namesATransfer } from './transfer.js';

const MODEL =
  /\b(llm|openai|groq|anthropic|gemini|bedrock|ollama|completions?|embeddings|generate (content|text|object))\b/;
const LOG = /\b(logs?|logger|logging|audit|debug|traces?|sentry|datadog|pino|winston)\b/;
const METRIC = /\b(metrics?|analytics|telemetry|track|stats|statsd|segment|mixpanel|posthog|amplitude|counters?)\b/;
const SPEECH = /\b(say|speak|speech|tts|typing|generate reply)\b/;
const READS = /\b(get|find|fetch|list|load|search|look ?up|read|query|count)\b/;
const ONLY_ASKS =
  /^(select|retrieve|check|exists|first|all|has|is|can|aggregate|verify|validate|connect|wait|sleep|delay|resolve|parse|format|build|generate|calculate|hget\w*|[sz]members|ttl|config|init\w*|use|on|once|off|remove|delete|del|clear|expire|close|end|release|disconnect|shutdown|interrupt)$/;
const WRITES =
  /\b(create|insert(ed)?|upsert|update|set|put|add|append|push|save|store|write|send|post|publish|emit|enqueue|dispatch|trigger|notify|submit|open|raise|file|assign|transfer|escalate|hand ?(off|over)|forward|refer|dial|[lrx](push|add)|hset)\b/;
const NOTIFIES =
  /\b(send|notif\w+|alert|post|publish|trigger|e?mail|sms|slack|page|participants|messages create|tasks?)\b/;
const CREATES = /\b(create|insert|add|append|push|open|raise|file|enqueue|submit)\b/;
const CHECKS =
  /\b(verif\w*|validat\w*|checks?|identi(ty|fy)|o?auth\w*|log ?in|sign ?in|otp|tokens?|tokeni[sz]e|pins?|password|cards?|payments?|charges?|refunds?)\b/;
const ADDS_TO_A_THREAD = /\b(messages?|notes?|comments?|repl(y|ies)|parts|events?|turns?|activit(y|ies))$/;
const IDEMPOTENCY = /idempoten|dedup|(external|client|request|unique) (msg |message )?(id|key|token)/;
const OF_A_TRY = /\b(attempts?|try|retry|retries|timestamp|ts|(sent|created|requested) (at|on))$/;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const OWN_ID = /^(|.* )(id|sid|uuid|ref|reference|number|key)$/;

/** What an effect says that it does: a URL's path, a function and the event that it is given, a table or a file. */
function actionOf(effect: Effect): string {
  const { kind, target, payload } = effect;
  const operations = /^\s*mutation\b/.test(statementOf(effect)) ? statementOf(effect).match(/\w+(?=\s*\()/g) : [];
  if (effect.standIn && statementOf(effect))
    return /^.*?\b(into|update|from)\s+\S+/is.exec(statementOf(effect))?.[0] ?? '';
  if (kind === 'request') return [resourceOf(effect).slice(storeOf(effect).length), ...(operations ?? [])].join(' ');
  if (kind === 'file') return target.split(/[\\/]/).slice(-2).join(' ');
  const [first] = kind === 'call' && Array.isArray(payload) && payload.length > 1 ? payload : [];
  return `${target.slice(storeOf(effect).length)} ${typeof first === 'string' && /^\S{1,40}$/.test(first) ? first : ''}`;
}

/** The words of a text, without those that the contract itself uses for the desk. They say nothing of one effect. */
function beyond(text: string, named: string): string {
  const known = new Set(wordsOf(named));
  return wordsOf(text)
    .filter((word) => !known.has(word))
    .join(' ');
}

/** A message that tells the customer of the transfer goes out by the same clients as one to the desk. */
function isToTheCustomer(effect: Effect): boolean {
  const isGuessed = mayBeOfATable(effect) || hasNoStub(effect);
  if (!isGuessed || !/\b(send|reply|messages?|respond)\b/.test(phraseOf(actionOf(effect)))) return false;
  const sentences = leavesOf(unwrap(contentOf(effect))).flatMap(({ value }) =>
    /\S \S+ \S/.test(String(value)) ? String(value) : [],
  );
  return (
    sentences.length === 1 &&
    !/<Dial|handoffData/.test(JSON.stringify(effect.payload)) &&
    (announcesTransfer(sentences[0]!) || claimsHandoff(sentences[0]!))
  );
}

/** What an effect is for, if that is nothing that a person at a desk would see. `named` is how the contract names the desk. */
export function asideOf(effect: Effect, named = ''): 'model' | 'log' | 'metric' | 'speech' | undefined {
  const { kind, payload } = effect;
  if (kind === 'print') return 'log';
  if (kind === 'speech') return 'speech';
  const [body] = [payload].flat();
  const isPrompt = isObject(body) && 'model' in body && ['messages', 'prompt', 'input'].some((key) => key in body);
  const words = beyond(`${kind === 'file' ? '' : storeOf(effect)} ${actionOf(effect)}`, named);
  if (isPrompt || MODEL.test(words)) return 'model';
  if (isToTheCustomer(effect)) return 'speech';
  // A key that only holds a number is a counter.
  if (effect.row?.whole._key && /^\d{1,9}$/.test(String(effect.row.whole.value))) return 'metric';
  // A turn that is saved to the chat's history is no message to a person.
  if (mayBeOfATable(effect) && leavesOf(payload).some(({ value }) => /^(tool|assistant|function)$/.test(String(value))))
    return 'model';
  // Nothing updates a line of a log, so a table that is named as one holds records.
  return LOG.test(words) && !(mayBeOfATable(effect) && updatesARecord(effect))
    ? 'log'
    : METRIC.test(words)
      ? 'metric'
      : SPEECH.test(words)
        ? 'speech'
        : undefined;
}

/** Whether it changes something, and does not only ask. */
export function isWrite(effect: Effect, named = ''): boolean {
  const { kind, payload, row, standIn, isUnfollowed } = effect;
  if (row) return row.action !== 'delete';
  if (standIn || isUnfollowed) return standIn?.writes ?? false;
  const statement = statementOf(effect);
  if (statement) return statementWrites(statement);
  if (kind === 'call') return (payload as Json[]).length > 0 && WRITES.test(phraseOf(actionOf(effect)));
  if (kind !== 'request') return kind === 'file' || kind === 'row';
  const action = beyond(actionOf(effect).split('/').at(-1)!, named);
  return !/^(GET|HEAD|OPTIONS)$/.test(methodOf(effect)!) && (!READS.test(action) || WRITES.test(action));
}

/** What a chain of methods does, by the verb that each opens with. A write anywhere in it decides. */
export function intentOf(methods: string[]): 'writes' | 'reads' | undefined {
  const verbs = methods.map((method) => (/And(Update|Replace)/.test(method) ? 'update' : (wordsOf(method)[0] ?? '')));
  if (verbs.some((verb) => WRITES.test(verb))) return 'writes';
  return verbs.some((verb) => READS.test(verb) || ONLY_ASKS.test(verb)) ? 'reads' : undefined;
}

/** Whether it is named as something that checks or uses a credential, such as a login or a payment. */
export function usesACredential(effect: Effect, named = ''): boolean {
  return effect.kind !== 'file' && CHECKS.test(beyond(actionOf(effect), named));
}

/** Whether it could be meant for a person: it writes, and is no aside and no check. */
export function mayBeForADesk(effect: Effect, named = ''): boolean {
  return isWrite(effect, named) && !asideOf(effect, named) && !usesACredential(effect, named);
}

/** The ids that a reply gives to the record that was written. Those of records inside it are left out. */
export function idsReplied({ reply }: Effect): string[] {
  const ids = leavesOf(reply?.json).filter(
    ({ path, value }) => typeof value !== 'boolean' && OWN_ID.test(phraseOf(path.at(-1) ?? 'id')),
  );
  const depth = Math.min(...ids.map(({ path }) => path.length));
  return ids.flatMap(({ path, value }) => (path.length === depth ? String(value) : []));
}

/** Whether it makes a record each time: `surely`, `maybe` if nothing says either way, or not at all. */
export function createsARecord(effect: Effect): 'surely' | 'maybe' | undefined {
  const { kind, reply, replaces } = effect;
  const [statement, action] = [statementOf(effect), phraseOf(actionOf(effect))];
  const isUpdate = /\b(upsert|update|set|toggle|assign\w*)\b/.test(action) || typeof reply?.remembers === 'string';
  if (effect.row) return effect.row.action === 'insert' && !asideOf(effect) ? 'surely' : undefined;
  if (replaces || isUpdate || !isWrite(effect) || asideOf(effect)) return undefined;
  if (kind !== 'request' && statement)
    return /^\s*insert\s+into\b(?!.*\bon\s+(conflict|duplicate)\b)/is.test(statement) ? 'surely' : undefined;
  if (kind !== 'request') return kind === 'call' && !CREATES.test(action) ? 'maybe' : 'surely';
  if (methodOf(effect) !== 'POST') return undefined;
  const isMade = statement ? CREATES.test(action) : idsReplied(effect).length > 0 && !usesACredential(effect);
  return reply?.status === 201 || isMade ? 'surely' : 'maybe';
}

/** Whether it notifies someone, or is named for a desk or a transfer. */
export function concernsAPerson(effect: Effect): boolean {
  const words = [
    effect.target,
    ...leavesOf(effect.payload).map(({ path, value }) => `${path.at(-1)} ${String(value).slice(0, 200)}`),
  ].join(' ');
  return (
    NOTIFIES.test(phraseOf(effect.target)) ||
    isForADesk(effect.target) ||
    namesATransfer(words) ||
    namesAPerson(words) ||
    movesACall(effect.target)
  );
}

/** Whether it changes a record that is already there. */
export function updatesARecord(effect: Effect): boolean {
  if (effect.row) return effect.row.action === 'update';
  const statement = statementOf(effect);
  return statement
    ? /^\s*update\b/i.test(statement)
    : /\bupdate\b/.test(phraseOf(actionOf(effect))) && !movesACall(effect.target);
}

/** Whether it adds a line to something that exists, so that saying the same thing twice may rightly give two. */
export function addsToAThread(effect: Effect): boolean {
  return ADDS_TO_A_THREAD.test(phraseOf(actionOf(effect)));
}

export function namesAnIdempotencyKey(name: string): boolean {
  return IDEMPOTENCY.test(phraseOf(name));
}

/** Whether a field tells one try from the next, as a count, a time or a random id does, and says nothing of the record. */
export function variesByTry(name: string, value: Scalar): boolean {
  return OF_A_TRY.test(phraseOf(name)) || namesAnIdempotencyKey(name) || UUID.test(String(value));
}
