import { is, isUnknown, type Term } from '../terms.js';
import { isGeneral, isNarrowedAfter, namesADetail, type Reading, type Setting } from './reading.js';

/** Whether a negation that stands alone answers this clause, as in "Explain it again? You won't." */
function isRefusedBy(next: Term[]): boolean {
  const known = next.filter(
    (term) => !is('break', 'filler', 'you', 'me', 'it', 'article', 'to', 'desk', 'handoff')(term),
  );
  return known.some(is('not')) && known.every(is('not', 'has'));
}

/** The terms that speak of saying something a second time. */
function retellingIn(clause: Term[], { earlier, next, isHandoff }: Setting): Term[] | undefined {
  const again = clause.find(is('restart')) ?? clause.find(is('again'));
  const telling = clause.find(is('tell', 'ask'));
  // Code and manuals also speak of not repeating, with nobody in view.
  const isPersonal =
    clause.some(is('you', 'need', 'anything', 'everything', 'matter')) || next.some(is('you', 'me', 'not'));
  if (
    !isHandoff &&
    !isPersonal &&
    (namesADetail(clause) || clause.filter(isUnknown).length > 1 || !clause.some(is('filler', 'to', 'article')))
  )
    return undefined;
  if (again && telling) return [telling, again];
  // "Once is enough" needs no verb.
  if (again && is('not')(again) && again.end - again.start > 2) return [again];
  if (again && is('restart')(again))
    return isHandoff || (clause.some(is('you', 'filler')) && ![...earlier, clause].some(namesADetail))
      ? [again]
      : undefined;
  if (again) {
    // "I'll explain, so you needn't do it again", and "The whole story a second time?"
    const isMeant = earlier.flat().some(is('tell')) || (clause.some(is('whole')) && clause.some(is('talk', 'matter')));
    const isPlain = !clause.some((term) => isUnknown(term) || is('has', 'send')(term));
    const isOfTalk = clause.some((term) => is('talk')(term) && is('our')(term));
    const isOfAll = isHandoff && clause.some(is('you', 'need')) && clause.some(is('matter', 'everything', 'anything'));
    return (isMeant && isPlain) || isOfTalk || isOfAll ? [again] : undefined;
  }
  // "No need to bring them up to speed."
  const briefing = clause.find(is('briefed'));
  if (briefing && clause.some(is('need')) && !clause.some(is('me'))) return [briefing];
  // To a person who takes over, telling what was told is telling it again.
  const isOwed = is('ask')(telling) || (clause.some(is('need')) && !clause.some(is('me')));
  const isTold = clause.some(is('talk')) || (!is('send', 'ask')(telling) && clause.some(is('anything', 'everything')));
  return telling && isHandoff && isOwed && isTold ? [telling] : undefined;
}

/** "You won't have to say it again." */
export function readNoRepeating(clause: Term[], setting: Setting): Reading | undefined {
  const { earlier, next, isQuestion } = setting;
  const retelling = retellingIn(clause, setting);
  const negations = clause.filter(is('not'));
  if (!retelling || (negations.length === 0 && !((isQuestion || next.length > 1) && isRefusedBy(next))))
    return undefined;
  const terms = [...negations.slice(-1), ...retelling];
  const objects = clause.filter(isGeneral);
  if (objects.length > 0) {
    // In "the number from the chat" and "the account information", the general noun is not the object.
    const isObject = (object: Term): boolean => {
      const [first, second] = clause
        .slice(0, clause.indexOf(object))
        .filter((term) => !is('article')(term))
        .reverse();
      return !isUnknown(is('about', 'to')(first) ? second : is('matter')(object) ? first : undefined);
    };
    const isTotal =
      !objects.some((object) => isNarrowedAfter(clause, object)) && (objects.some(isObject) || !namesADetail(clause));
    return { terms: [...terms, ...objects], isTotal };
  }
  const from = Math.min(...terms.map((term) => clause.indexOf(term)));
  // "I won't ask again" is about the speaker.
  if (clause.slice(0, from).some(is('me')) && !clause.some(is('need', 'desk', 'customer')) && !setting.isHandoff)
    return undefined;
  // Whoever asks may be named by a word that the lexicon lacks.
  const isAsked = clause.some(is('ask')) && clause.slice(from).some(is('you'));
  if (namesADetail(isAsked ? clause.slice(from) : clause)) return undefined;
  // With no object, or only "it", what need not be repeated is what was named before.
  const isPassed = earlier
    .flat()
    .some((term) => is('has', 'knows', 'send', 'note', 'tell', 'matter')(term) && !is('handoff')(term));
  // A list that opens a sentence may have no articles.
  const isListed =
    isUnknown(earlier.at(-1)?.find((term) => !is('break')(term))) &&
    earlier.at(-1)!.some(is('send')) &&
    !earlier.at(-1)!.some(isGeneral);
  const isNamed = (isListed || earlier.some(namesADetail)) && (isPassed || !setting.isHandoff);
  return { terms, isTotal: terms.some(is('restart')) || !isNamed };
}
