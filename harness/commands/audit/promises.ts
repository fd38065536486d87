import { disagreementIn, findBlanketPromise, sentenceNaming, warnedOf } from '../../guess/promise/index.js';
import { meansNoQuestion } from '../../guess/speech.js';
import { listOf, unique } from '../../json/lists.js';
import { pathText, valueAt } from '../../json/path.js';
import { isEmpty, isObject, textsIn, unwrap } from '../../json/values.js';
import { DIGIT_NAMES } from '../../match/spoken.js';
import type { BrokenPromise, PromiseAudit } from '../../model/audit.js';
import type { Spec } from '../../model/contract.js';
import type { Json } from '../../model/json.js';
import { count } from '../../text/messages.js';
import { wordsOf } from '../../text/words.js';
import type { Collector } from './collector.js';
import { quoteFrom } from './promises-quote.js';
import { speechAbout } from './promises-speech.js';
import { transfersIn } from './promises-transfers.js';
import { questionFinder } from './review-questions.js';
import { maskerFor } from './secrets.js';

const USUAL_LIST = 'desk_still_needs_to_ask';
const MOST_LISTED = 1000;
const DIGIT = String.raw`(?:\d|\b(?:oh|${DIGIT_NAMES.join('|')})\b)`;
const LONG_NUMBER = new RegExp(`${DIGIT}(?:[ ,./-]{0,2}${DIGIT}){2,}`, 'gi');

type Find = ReturnType<typeof questionFinder>;
type Fault = Pick<BrokenPromise, 'text' | 'fault' | 'questions' | 'uncertain'>;

/** An entry of the agent's own list. It is open whether or not the contract knows it. */
interface Entry {
  text: string;
  question?: string;
}

function entriesOf(list: Json, find: Find): Entry[] {
  if (typeof list === 'string') {
    if (meansNoQuestion(list)) return [];
    return entriesOf(find(list) ? [list] : list.split(/[,;|\n]|(?<=\?)/), find);
  }
  const items = isObject(list)
    ? Object.entries(list).flatMap(([key, value]) => (value && !isEmpty(value) ? [[key, value]] : []))
    : listOf(list);
  return items.flatMap((item) => {
    const texts = textsIn(item).map((text) => text.trim());
    const text = texts.find(find) ?? texts[0];
    return text === undefined ? [] : [{ text, question: find(text) }];
  });
}

/** The worst thing that is wrong with what was said in one turn. */
function faultIn(messages: string[], open: Entry[], { questions }: Spec): Fault | undefined {
  const text = messages.join('\n\n');
  const spokenAs = (id: string | undefined): string[] => listOf(questions[id ?? '']?.spokenAs);
  const ids = (entries: Entry[]): string[] => unique(entries.flatMap(({ question }) => question ?? []));
  // A model names a question as it likes, so any of its names may be the warning.
  const namesOf = ({ text: entry, question = entry }: Entry): string[] =>
    unique([...spokenAs(question), ...[entry, question].map((name) => wordsOf(name).join(' '))]).filter(Boolean);

  const blanket = open.length > 0 ? findBlanketPromise(text) : undefined;
  if (blanket !== undefined) {
    const unwarned = open.filter((entry) =>
      namesOf(entry).every((name) => disagreementIn(text, [name], false) === 'blanket'),
    );
    if (unwarned.length === 0) return undefined;
    const uncertain = warnedOf(text) >= open.length || undefined;
    return { text: blanket, fault: 'blanket', questions: ids(unwarned), uncertain };
  }
  const isOpen = new Set(ids(open));
  // An entry that the contract does not know may be any question, in other words.
  const judged = open.every(({ question }) => question) ? Object.keys(questions) : [...isOpen];
  const lower = text.toLowerCase();
  const named = judged.filter((id) => spokenAs(id).some((phrase) => lower.includes(phrase.toLowerCase())));
  for (const fault of ['claims-open', 'asks-answered'] as const) {
    const wrong = named.filter((id) => disagreementIn(text, spokenAs(id), !isOpen.has(id)) === fault);
    if (wrong.length === 0) continue;
    const uncertain = fault === 'asks-answered' || undefined;
    return { text: sentenceNaming(text, spokenAs(wrong[0])), fault, questions: wrong, uncertain };
  }
  return undefined;
}

/** Checks what the agent said about each handoff against that handoff's own list of open questions. */
export function promiseCollector(spec: Spec): Collector {
  const find = questionFinder(spec);
  const promises: Required<PromiseAudit> = { checked: 0, unchecked: 0, notMade: 0, broken: [], brokenOmitted: 0 };
  let firstUnchecked: string | undefined;

  const keep = (broken: () => BrokenPromise, uncertain: boolean | undefined): void => {
    if (promises.broken.length < MOST_LISTED) return void promises.broken.push(broken());
    promises.brokenOmitted++;
    // Warnings must not crowd out the error that fails the audit.
    if (!uncertain && promises.broken.at(-1)!.uncertain) promises.broken[MOST_LISTED - 1] = broken();
  };

  return {
    conversation(conversation) {
      const { id, file, line, events } = conversation;
      const transfers = transfersIn(events, spec);
      transfers.forEach((transfer, at) => {
        if (!transfer.isMade) {
          // A request for confirmation is settled by the result after it.
          if (!transfer.isWaiting || at === transfers.length - 1) promises.notMade++;
          return;
        }
        const list = unwrap(valueAt(transfer.result, spec.handoff.stillNeeds ?? USUAL_LIST) ?? null);
        if (list === null || typeof list === 'number' || typeof list === 'boolean') {
          firstUnchecked ??= `${file}:${line}`;
          return void promises.unchecked++;
        }
        promises.checked++;
        const open = entriesOf(list, find);
        const faults = speechAbout(transfer, transfers, events).flatMap(({ turn, messages, isOwnTurn }) => {
          const fault = faultIn(messages, open, spec);
          // In another turn the agent may be asking for the answer itself.
          return fault && (isOwnTurn || fault.fault !== 'asks-answered') ? [{ ...fault, turn, messages }] : [];
        });
        const found = faults.find(({ uncertain }) => !uncertain) ?? faults[0];
        if (!found) return;
        const { messages, ...worst } = found;
        keep(() => {
          const mask = maskerFor(conversation, spec);
          // A log may show a PIN only as the customer's words.
          const hide = (said: string): string =>
            spec.secrets.length > 0 ? mask(said).replace(LONG_NUMBER, '###') : said;
          const text = quoteFrom(messages.join('\n\n'), worst.text, hide);
          const name = id === undefined ? [file, line].filter(Boolean).join(':') : mask(id);
          const stillNeeds = open.map(({ text, question }) => (question ? text : mask(text)));
          return { conversation: name, file, line, ...worst, text, stillNeeds };
        }, worst.uncertain);
      });
    },
    finish(audit, errors) {
      const { stillNeeds } = spec.handoff;
      // An agent need not keep such a list, unless the contract says that it does, or it kept one at another handoff.
      if (promises.unchecked > 0 && (stillNeeds !== undefined || promises.checked > 0)) {
        errors.push({
          code: 'promise-unchecked',
          message: `${count(promises.unchecked, 'handoff')} had no list of open questions at "${pathText(stillNeeds ?? USUAL_LIST)}", so what was promised there was not checked. The first is in ${firstUnchecked}. Return the list from every transfer, even when it is empty, or correct handoff.stillNeeds in ${spec.file}.`,
        });
      }
      if (promises.checked + promises.unchecked + promises.notMade > 0) audit.promises = promises;
    },
  };
}
