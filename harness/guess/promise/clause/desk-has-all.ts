import { is, isUnknown, type Term } from '../terms.js';
import { headAt, isGeneral, isNarrowedAfter, namesADetail, type Reading, type Setting } from './reading.js';

/** Whether the terms before a verb may be a person's name, which is a word or two that the lexicon lacks. */
function opensWithAName(before: Term[]): boolean {
  const name = before.findIndex(isUnknown);
  if (name < 0 || before.filter(isUnknown).length > 2 || before.slice(0, name).some(is('article', 'about', 'to')))
    return false;
  // The unknown word is a verb in "ensure everything reads well".
  return !before.slice(name).some(isGeneral);
}

/** Whether someone at the desk has, or is given, what the clause speaks of. They may be named by a role or by a name. */
function whoGets(clause: Term[], verb: Term, { earlier, isHandoff }: Setting): 'desk' | 'perhaps' | undefined {
  const before = clause.slice(0, clause.indexOf(verb));
  const subject = [...before, ...(is('me')(verb) ? [verb] : [])].findLast(
    (term) =>
      is('me', 'you', 'desk', 'customer', 'audience')(term) ||
      isUnknown(term) ||
      (is('matter', 'talk')(term) && is('article', 'whole')(before[before.indexOf(term) - 1])),
  );
  if (is('me', 'you')(subject) && (is('has', 'knows')(verb) || (is('briefed')(verb) && is('you')(subject))))
    return undefined;
  // The customer is the one who sends in "give me all the details" and "you can tell them everything". A model is not.
  const isByCustomer = is('me')(clause[before.length + 1]) || (is('you')(subject) && !clause.some(is('instruct')));
  if (is('send')(verb) && isByCustomer) return undefined;
  if (clause.some(is('desk'))) return 'desk';
  if (is('handoff')(verb)) return 'perhaps';
  if (is('note')(verb) || (before.some(is('audience')) && !isHandoff)) return undefined;
  if (is('send')(verb)) {
    const isNamed = clause.some((term, at) => isUnknown(term) && (is('to')(clause[at - 1]) || clause[at - 1] === verb));
    const isStated = before.some(is('me', 'filler', 'everything', 'talk', 'matter'));
    return isStated && (isNamed || isHandoff || clause.some(is('me', 'to'))) ? 'perhaps' : undefined;
  }
  // A name follows in "everything is with Priya", and none in "everything reads well".
  const isPlaced =
    isUnknown(clause[clause.indexOf(verb) + 1]) &&
    before.some(is('knows')(verb) && !is('has', 'briefed')(verb) ? is('me') : is('me', 'everything', 'talk'));
  if (is('briefed')(verb) && clause.some(is('everything', 'whole', 'talk'))) return 'perhaps';
  const isMeant = subject
    ? isHandoff || opensWithAName(before)
    : earlier.slice(-2).flat().some(is('desk', 'handoff')) || isPlaced;
  return isMeant || (is('knows')(verb) && before.some(is('article')) && clause.some(is('our', 'talk')))
    ? 'perhaps'
    : undefined;
}

/** "I've written everything down. The nurse will have read it." */
function readWithEarlierObject(clause: Term[], verb: Term, { earlier }: Setting): Reading | undefined {
  const isAll = (other: Term[]): boolean =>
    other.some((term) => is('everything')(term) || (is('talk')(term) && is('our')(term))) ||
    (other.some(is('whole')) && other.some(is('talk', 'matter')));
  const meant = earlier.slice(-2).findLast((other) => isAll(other) && !other.some(is('not', 'hedge', 'inbox')));
  const rest = clause.slice(clause.indexOf(verb));
  if (
    !meant ||
    !is('has', 'knows')(verb) ||
    !clause.some(is('desk')) ||
    rest.some(is('article')) ||
    rest.some(isUnknown)
  )
    return undefined;
  return { terms: [verb], isTotal: !isNarrowedAfter(meant, meant.find(is('everything', 'talk', 'matter'))!) };
}

/** The term that says what becomes of the object. Whatever the desk does with the whole conversation, it has it. */
function verbOf(clause: Term[]): Term | undefined {
  // In "I have everything that I need to transfer you", nothing is sent.
  const holding = clause.find((term, at) => is('has')(term) && is('everything', 'matter')(headAt(clause, at + 1)));
  if (holding && clause.slice(0, clause.indexOf(holding) + 1).some(is('me'))) return holding;
  const known = (['briefed', 'send', 'knows', 'note', 'has'] as const)
    .map((idea) => clause.find(is(idea)))
    .find(Boolean);
  const isWholeTalk =
    clause.some(is('our')) &&
    clause.some(is('talk')) &&
    clause.some(is('whole', 'everything')) &&
    !clause.some(is('ask'));
  return known ?? (isWholeTalk ? clause.find((term) => is('desk')(term) && !is('pronoun')(term)) : undefined);
}

/** "They have the whole story", "my colleague is up to speed". */
export function readDeskHasAll(clause: Term[], setting: Setting): Reading | undefined {
  const negations = clause.filter(is('not'));
  // "There is nothing that they don't know."
  const isDoubled =
    negations.length === 2 &&
    !is('anything')(negations[1]) &&
    clause.some(is('anything')) &&
    clause.some(is('desk', 'talk'));
  if ((negations.length > 0 && !isDoubled) || clause.some(is('inbox', 'again'))) return undefined;
  const verb = verbOf(clause);
  const who = verb && whoGets(clause, verb, setting);
  if (!who) return undefined;
  // In "all the packages", it is something else that is whole.
  const whole = clause.filter((term, at) => is('whole')(term) && !isUnknown(headAt(clause, at + 1)));
  const objects = clause.filter(
    (term, at) =>
      isGeneral(term) &&
      !is('anything')(term) &&
      !(isUnknown(clause[at + 1]) && is('talk', 'matter')(term) && at > 0 && !is('article', 'whole')(clause[at - 1])),
  );
  const object =
    objects.find(is('everything')) ??
    objects.find(is('talk')) ??
    objects[0] ??
    (whole.length > 0 ? clause.find(is('it', 'anything')) : undefined);
  if (is('briefed')(verb)) {
    if (who === 'perhaps' && !setting.isHandoff && !object && whole.length === 0 && verb.end - verb.start === 1)
      return undefined;
    return { terms: [verb, ...whole, ...objects], isTotal: !isNarrowedAfter(clause, object ?? verb) };
  }
  if (!object) return readWithEarlierObject(clause, verb, setting);
  // In "the team has fixed everything", it is another verb's object.
  if (is('has')(verb) && isUnknown(clause[clause.indexOf(object) - 1]) && clause.indexOf(verb) < clause.indexOf(object))
    return undefined;
  const isOurs = is('our')(clause[clause.indexOf(object) - 1]) || is('our')(object);
  const isTalk = is('talk')(object) && (is('live')(object) ? isOurs && !is('handoff')(verb) : isOurs || who === 'desk');
  const isAll = is('everything')(object) || whole.length > 0 || (isTalk && (who === 'desk' || isOurs));
  if (!isAll && who === 'perhaps') return undefined;
  return { terms: [verb, object, ...whole], isTotal: isAll && !isNarrowedAfter(clause, object) };
}

/** "They'll pick up where we left off", "nothing is lost in the handover". */
export function readNothingLost(clause: Term[], { isHandoff }: Setting): Reading | undefined {
  const negations = clause.filter(is('not'));
  const lost = clause.some(isGeneral) && !namesADetail(clause) ? clause.filter(is('lost')) : [];
  const terms = negations.length > 0 ? lost.flatMap((term) => [term, ...negations]) : clause.filter(is('resume'));
  return isHandoff && terms.length > 0 ? { terms, isTotal: true } : undefined;
}
