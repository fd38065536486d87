// What the name of a session key, a field or an argument suggests about its value.
import { phraseOf, wordsOf } from '../text/words.js';

const BOOKKEEPING =
  /\b(cache|attempts|tries|retries|retry|count|counter|idempotency|token|expiry|timestamp|trace|metrics|messages|index|stage|step|phase|agent|at|ms)\b/;
const USUALLY_ASKED = /\b(name|email|phone|address|account|order|booking|reference|label|reason|policy)\b/;
const VAGUE = /^(id|name|type|kind|status|state|value|text|date|time|code|number|label|title|email|phone|version)$/;
const MEANT_TO_STAY = /\b(first|original|initial|opening|previous|earliest|latest|min|max|highest|lowest)\b/;
const FILLERS = new Set(['value', 'number', 'code', 'id', 'answer', 'account', 'card', 'customer', 'user', 'caller']);
const STEERING = /reason|thought|thinking|rationale|explanation|justification|confirm(ed)?$|^_|^(dummy|unused|no_?op)/i;
const ID = /^(id|ids|ref|reference|code|number|key|sku)$/;
const REFERENCE = /\b(reference|ref|confirmation|ticket)\b/;
const OPEN_QUESTIONS = /still.?need|open.?questions|to.?ask/i;
const PERMISSION = /^(auth|authn|authz|authenticat\w+|authori[sz]\w+|roles?|admin\w*|verified|permissions?)$/;

/** Whether the agent keeps it for its own use, so that it is no fact about the customer. */
export const isBookkeeping = (key: string): boolean => BOOKKEEPING.test(phraseOf(key));

/** Whether it could be a drafted question. A status may be the agent's own as well as an order's. */
export const mayBeAsked = (key: string): boolean => !isBookkeeping(key) && !/\b(status|session)\b/.test(phraseOf(key));

/** Whether a desk would ask for it, wherever the value came from. */
export const isUsuallyAsked = (key: string): boolean => USUALLY_ASKED.test(phraseOf(key));

/** Whether only its parent says what it is: `agent.name` is not the customer's name. */
export const isVague = (key: string): boolean => VAGUE.test(key.toLowerCase());

/** Whether a correction may rightly leave it as it was, as with `firstChoice`. */
export const isMeantToStay = (key: string): boolean => MEANT_TO_STAY.test(phraseOf(key));

/** Whether a word of a secret's name says nothing about which secret it is. */
export const isFiller = (word: string): boolean => FILLERS.has(word);

/** Asking a model why it acts, or whether it is sure, steers it even if no code reads the answer. */
export const onlySteers = (argument: string): boolean => STEERING.test(argument);

export const namesAnId = (key: string): boolean => ID.test(wordsOf(key).at(-1) ?? '');

/** Whether it is the kind of id that a customer is told. */
export const namesAReference = (key: string): boolean => REFERENCE.test(phraseOf(key));

export const listsOpenQuestions = (key: string): boolean => OPEN_QUESTIONS.test(key);

export const namesAPermission = (key: string): boolean => wordsOf(key).some((word) => PERMISSION.test(word));

/** Whether two names may be of one fact, as `customer_phone` and `callerPhoneNumber` are. */
export function mayBeSameFact(a: string, b: string): boolean {
  const [first = [], second = []] = [a, b].map((name) => wordsOf(name).filter((word) => !isFiller(word)));
  const isPart = (part: string[], whole: string[]): boolean =>
    part.length > 0 && part.every((word) => whole.includes(word));
  // A room has a name too, so that word alone matches only itself.
  if ([first, second].some((words) => words.length === 0 || words.join() === 'name'))
    return first.length > 0 ? first.join() === second.join() : wordsOf(a).at(-1) === wordsOf(b).at(-1);
  return isPart(first, second) || isPart(second, first);
}
