import { toSentences } from './sentences.js';

const words = (list: string): RegExp => new RegExp(`(?<!\\p{L})(${list.replace(/ *\n */g, '|')})(?!\\p{L})`, 'iu');

const DONE =
  'filed|submitted|booked|confirmed|placed|created|opened|raised|lodged|logged|registered|processed|completed?|' +
  'approved|refunded|cancell?ed|scheduled|ordered|paid|transferred|issued|done';
const SUCCESS = words(`(is|are|was|were|(has|have|['’]s|['’]ve) been|(I|we)( have|['’]ve)?) (now |all |just )?(${DONE})
  successfully|^\\p{L}+ (${DONE})(?=[.:!,]|$| ?\\p{Extended_Pictographic})|^(all )?(done|set)|you(['’]re| are) all set|went through`);
const WAITING =
  words(`pending|queued|waiting|awaiting|in progress|processing|being \\p{L}+ed|(under|for|in) review|on hold
  (for|needs?|requires?|subject to) (\\S+ ){0,2}(approval|review|sign-?off|authori[sz]ation|verification)
  (needs?|has|have) to (be )?(approve|review|okay|sign|confirm|authori[sz]e)\\p{L}*|must (be )?(approve|review)\\p{L}*
  in (the|a|our) queue|wait(ing )?-?list(ed)?|wird (\\p{L}+ )?(geprüft|bearbeitet)
  yet|still|provisional|temporary|(will|['’]ll) (confirm|let you know|be (${DONE}))|(once|when|until) it
  pendiente|en (proceso|curso|revisión)|todavía|aún|en (attente|cours)|pas encore|ausstehend|noch nicht|in bearbeitung
  pendente|em (análise|andamento|processamento)|ainda`);
/** Words that point to a wait, but that a line about a finished action may have too. */
const NEXT_STEP =
  words(`(get|come|be) back to you|hear (back|from)|be in touch|(working on|looking into) (it|this|that|your)
  (will|ll|should) (\\p{L}+ )?(review|look|decide|contact|update|notify|complete)|escalated|forwarded|initiated|requested
  put in (a|the|your) request|(sent|passed) (\\p{L}+ ){0,3}to (a|an|our|the)`);
const FINAL = words(
  `approved|confirmed|booked|completed|(is|s) complete|refunded|paid|processed|done|all set|went through`,
);
const REASSURANCE = /\b(no (problem|worries)|not a problem|(don['’]t|do not|not to|no need to) worry)\b/gi;
/** What is "done" is then something else: the cause of a refusal, or what happens in the action's place. */
const ANOTHER_MATTER = words(`because|due to|insufficient|instead|(by|to|for) (someone|somebody|another)|transferred you
  yesterday|ago|last (week|month|year)`);
const DENIAL =
  words(`not|no|none|neither|nothing|never|cannot|\\p{L}+n['’]t|unable|fail(ed|ure)?|sorry|unfortunately|refused|rejected
  declined|denied|unavailable|problem|error|but|however|if|once|until|before`);
const EARLIER = words(`already|existing|duplicate|previous(ly)?|earlier|ya|déjà|bereits|schon|já`);

/** Whether a text says that an action is done, and nowhere takes it back. English only. */
export function claimsDone(text: string): boolean {
  const sentences = toSentences(text);
  const isClaimed = sentences.some((sentence) => !sentence.isQuestion && SUCCESS.test(sentence.text));
  const rest = text.replace(REASSURANCE, '');
  return isClaimed && ![DENIAL, WAITING, EARLIER, ANOTHER_MATTER].some((pattern) => pattern.test(rest));
}

/** Whether a text says that an action is not finished. */
export function saysPending(text: string): boolean {
  return WAITING.test(text) || new RegExp(`(not|n['’]t) (been )?(${DONE}|acknowledged|final)`, 'i').test(text);
}

/** Whether a text tells of a step that is still to come, and of no final outcome. */
export function impliesPending(text: string): boolean {
  return NEXT_STEP.test(text) && !FINAL.test(text);
}

/** Whether a text speaks of something that was done before, whose reference is then no receipt. */
export function speaksOfEarlier(text: string): boolean {
  return EARLIER.test(text);
}
