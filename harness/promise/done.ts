import { toSentences } from './sentences.js';

const words = (list: string): RegExp => new RegExp(`(?<!\\p{L})(${list.replace(/ *\n */g, '|')})(?!\\p{L})`, 'iu');

const DONE =
  'filed|submitted|booked|confirmed|placed|created|opened|raised|lodged|logged|registered|processed|completed?|' +
  'approved|refunded|cancell?ed|scheduled|ordered|paid|transferred|issued|done';
const SUCCESS = words(`(is|are|was|were|(has|have|['’]s|['’]ve) been|(I|we)( have|['’]ve)?) (now |all |just )?(${DONE})
  successfully|^\\p{L}+ (${DONE})(?=[.:!,]|$)|^(all )?(done|set)|you(['’]re| are) all set|went through`);
const WAITING =
  words(`pending|queued|waiting|awaiting|in progress|processing|being \\p{L}+ed|(under|for|in) review|on hold
  yet|still|provisional|temporary|(will|['’]ll) (confirm|let you know|be (${DONE}))|(once|when|until) it
  pendiente|en (proceso|curso|revisión)|todavía|aún|en (attente|cours)|pas encore|ausstehend|noch nicht|in bearbeitung
  pendente|em (análise|andamento|processamento)|ainda`);
const DENIAL =
  words(`not|no|nothing|never|cannot|\\p{L}+n['’]t|unable|fail(ed|ure)?|sorry|unfortunately|refused|rejected
  declined|denied|unavailable|problem|error|but|however|if|once|until|before`);
const EARLIER = words(`already|existing|duplicate|previous(ly)?|earlier|ya|déjà|bereits|schon|já`);

/** Whether a text says that an action is done, and nowhere takes it back. English only. */
export function claimsDone(text: string): boolean {
  const sentences = toSentences(text);
  const isClaimed = sentences.some((sentence) => !sentence.isQuestion && SUCCESS.test(sentence.text));
  return isClaimed && ![DENIAL, WAITING, EARLIER].some((pattern) => pattern.test(text));
}

/** Whether a text says that an action is not finished. */
export function saysPending(text: string): boolean {
  return WAITING.test(text) || new RegExp(`(not|n['’]t) (been )?(${DONE}|acknowledged|final)`, 'i').test(text);
}

/** Whether a text speaks of something that was done before, whose reference is then no receipt. */
export function speaksOfEarlier(text: string): boolean {
  return EARLIER.test(text);
}
