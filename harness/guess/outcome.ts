import { isEmpty, isObject, leavesOf, unwrap } from '../json/values.js';
import type { Json, Scalar } from '../model/json.js';
import { phraseOf, wordsOf } from '../text/words.js';

const FAILURE =
  /\b(error|fail(ed|ure)?|unable|cannot|can['’]t|could ?n[o'’]t|refused|rejected|denied|unavailable|not[ _](verified|sent|transferred))\b/i;
const WAITING =
  /\b(pending|queued|processing|in progress|unacknowledged|(under|in) review|awaiting(?! confirmation)|on hold|waitlisted|(needs?|requires?|for) (\w+ )?(approval|review)|(approval|review) (needed|required))\b/i;
const REFUSING_STATUS =
  /^([45]\d\d$|(declined|invalid|ineligible|unauthori[sz]ed|forbidden|conflict|duplicate|not|no|already|missing|insufficient|out of|sold out|timeout|timed out)\b|(needs?|requires?|awaiting) confirmation|confirmation (needed|required))/i;
const DONE_FLAG = /^(is_?)?(created|filed|booked|submitted|placed|accepted|eligible)$/i;
const AFFIRMS = /\b(?:(created|opened|filed|booked|raised|logged|issued|confirmed)|reference|confirmation)\b/i;
const REFUSING_WORDS =
  /(^|[.!?] )(sorry|unfortunately|nothing|no (?!problem|worries|need)|please (confirm|provide|verify))|\b(invalid|ineligible|declined|insufficient|already|fully booked|no such|no longer|does(n['’]t| not) exist|(not|n['’]t) (been |be )?(found|eligible|available|allowed|possible|valid|covered|created|opened|filed|booked|raised|logged|issued|confirmed|placed|submitted|processed))\b/i;
const UNCONFIRMED = /\b(confirmation|confirm|approval|unconfirmed|pending)\b/;
const NOT_TRANSFERRED = /\b(declined|blocked|cancell?ed|aborted|closed|timeout|timed out|not|no agents?)\b/;
const ALREADY_DONE =
  /\balready (been |been successfully |successfully )?(created|opened|filed|raised|logged|submitted|sent|passed|forwarded|transferred|escalated|handed|notified|exists|(has|have) an? (open )?(ticket|case))\b|\b(ticket|case) is already open\b|^duplicate$/i;

/** The fields that say how a call went. Deeper ones are data. */
function outcomeFields(result: Json | undefined): [string, Scalar][] {
  const open = unwrap(result ?? null);
  const entries = isObject(open) ? Object.entries(open) : Array.isArray(open) ? [] : [['', open] as const];
  const fields: [string, Scalar][] = [];
  for (const [field, value] of entries) {
    const inner = unwrap(value);
    if (/^(errors?|failure)$/i.test(field)) for (const leaf of leavesOf(inner)) fields.push([field, leaf.value]);
    else if (typeof inner !== 'object') fields.push([field, inner]);
  }
  return fields;
}

const spaced = (value: Scalar): string => String(value).replaceAll('_', ' ');

/** Whether a tool's result says in the usual ways that it did not succeed. */
export function readsAsFailure(result: Json | undefined): boolean {
  return outcomeFields(result).some(([field, value]) => {
    if (/^(errors?|failure)$/i.test(field)) return Boolean(value);
    if (/^(ok|success(ful)?|transferred|delivered|sent)$/i.test(field)) return value === false;
    return /^(|status|outcome|result|message)$/i.test(field) && FAILURE.test(spaced(value));
  });
}

/** Whether a result or a line says that an earlier call did the work, and tells of no failure. */
export function readsAsAlreadyDone(result: Json | undefined): boolean {
  const fields = outcomeFields(result);
  const saysSo = ([field, value]: [string, Scalar]): boolean =>
    ALREADY_DONE.test(value === true ? phraseOf(field).replace(/^is /, '') : spaced(value));
  return fields.some(saysSo) && !readsAsFailure(result) && !fields.some(([, value]) => FAILURE.test(spaced(value)));
}

/** Whether its status says that the action is accepted and not yet done. */
export function readsAsPending(result: Json | undefined): boolean {
  return outcomeFields(result).some(([field, value]) =>
    /^pending$/i.test(field)
      ? value === true
      : /^(status|state|outcome|result)$/i.test(field) && WAITING.test(spaced(value)),
  );
}

/** Whether its flags or its status refuse the action. Free text does not count, as a success may speak of a failed payment. */
export function readsAsRefused(result: Json | undefined): boolean {
  const stated = outcomeFields(result).filter(([field]) => field !== '' && field !== 'message');
  const isDeclined = ([field, value]: [string, Scalar]): boolean => {
    if (DONE_FLAG.test(field)) return value === false;
    if (/^(is_?error|failed)$/i.test(field)) return value === true;
    return /^(status(_?code)?|outcome)$/i.test(field) && REFUSING_STATUS.test(spaced(value));
  };
  return stated.some(isDeclined) || readsAsFailure(Object.fromEntries(stated));
}

/**
 * How the action went, by a result that is prose. The first telling word in the sentence that gives the reference
 * decides, since a success may go on to name trouble: "Ticket T-1042 created for your declined payment."
 */
export function outcomeOfProse(text: string, reference?: string): 'success' | 'pending' | 'refused' {
  const sentences = text.split(/(?<=[.!?])\s+|\n/);
  const at = Math.max(
    0,
    sentences.findIndex((sentence) => sentence.includes(reference ?? '')),
  );
  const own = sentences[at]!;
  const affirmed = AFFIRMS.exec(own);
  const refuses = (part: string): boolean => FAILURE.test(part) || REFUSING_WORDS.test(part);
  if (affirmed?.[1] && !refuses(own.slice(0, affirmed.index + affirmed[0].length))) return 'success';
  if (readsAsFailure(text) || refuses(affirmed ? own : sentences.slice(0, at + 1).join(' '))) return 'refused';
  return WAITING.test(own) ? 'pending' : 'success';
}

/** How a transfer went by its logged result. It is not made if it was refused, or waits for the customer to confirm. */
export function stateOfTransfer(result: Json): { isMade: boolean; isWaiting: boolean } {
  // A sentence is read only by its opening, since "tell them not to repeat" is no refusal.
  const fields = isObject(result)
    ? result
    : { status: typeof result === 'string' ? wordsOf(result.split('.')[0]!).slice(0, 4) : '' };
  const status = phraseOf([fields.status, fields.outcome].flat().join(' '));
  const isWaiting =
    UNCONFIRMED.test(status) ||
    Object.keys(fields).some((key) => /^(needs|requires|awaiting)_?confirmation$/i.test(key) && fields[key] === true);
  const isDenied = ['ok', 'success', 'transferred', 'delivered'].some((key) => fields[key] === false);
  const hasError = fields.isError === true || (fields.error !== false && !isEmpty(fields.error));
  return {
    isWaiting,
    isMade: !isWaiting && !isDenied && !hasError && !FAILURE.test(status) && !NOT_TRANSFERRED.test(status),
  };
}

/** Whether a field of a transfer's good result is the one that says so. */
export function statesSuccess(field: string, value: Scalar | undefined): boolean {
  if (typeof value === 'string') return /^(status|outcome)$/i.test(field);
  return (
    value === true &&
    /^(is ?)?(ok|success(ful)?|transferred|escalated|handed (off|over)|delivered|sent|created|queued|saved|done)$/.test(
      phraseOf(field),
    )
  );
}

/** Whether a reply's member is true when all went well. */
export function isSuccessFlag(name: string): boolean {
  return /^(ok|success|found|valid|active)$/.test(name);
}

/** Whether a result is more than words and flags for a model: it holds a record, or markup for a telephone platform. */
export function mayBeAPackage(result: Json): boolean {
  // An MCP server wraps the model's words in a list of contents.
  const open = unwrap(Object(result).content?.[0]?.text ?? result);
  const parts = isObject(open) ? Object.values(open) : [open];
  return parts.some(
    (part) => (typeof unwrap(part) === 'object' && !isEmpty(unwrap(part))) || /^\s*<\??\w/.test(String(part)),
  );
}
