import { phraseOf } from '../text/words.js';

// Each list is a regular expression's source, and is matched against a name's words in lower case.
const HUMAN = 'humans?|operator|live ?(agent|support|chat)';
const PERSON = `${HUMAN}|person|representative|rep|staff`;
/** An AI agent may have one of these titles too. */
const ROLE = 'receptionist|front desk|supervisor|manager';
const HAND_OFF = 'transfer|hand ?(off|over)';
const ESCALATE = 'escalat(e|ion)';
const MOVE = `${HAND_OFF}|transfers|connect|forward|route|talk|speak|request|contact|call`;
const TICKET = 'ticket|case|callback';
const MONEY = 'money|funds?|payment';

const anyWord = (...lists: string[]): RegExp => new RegExp(`\\b(${lists.join('|')})\\b`);

const MOVES_TO_A_PERSON = new RegExp(
  `\\b(${MOVE}|escalate)\\b.*\\b(${PERSON}|${ROLE})\\b|\\b(human|live agent) (${MOVE}|escalation|support|agent)\\b`,
);
const MOVES_A_CALL = /\b(transfer|forward)s? (the )?call(er)?\b|\b(call|warm|cold|sip) transfer\b/;
const ESCALATES = new RegExp(
  `^((handle|create|request|send|trigger) )?(support )?${ESCALATE}( (conversation|call|chat|ticket|issue|case|node|tool))?$`,
);
const TO_A_PERSON = new RegExp(
  `\\b(to|with|for) (\\w+ ){0,3}(${PERSON}|${ROLE}|(support|service|real) (agent|team)|team member)\\b`,
);
const ONLY_LOOKS =
  /^(get|list|check|is|should|can|cancel|resolve|detect|evaluate|assess|wait|await)\b|\b(approval|review|input|feedback)\b/;
const MAY_MOVE = anyWord(HAND_OFF, ESCALATE);
const OF_MONEY = anyWord(MONEY);
const OF_BANKING = anyWord(MONEY, 'bank|wire');
const A_HUMAN = anyWord(HUMAN);
const A_PERSON = anyWord(PERSON, 'live');
// Events and tables are often named without word breaks, or in another tense.
const A_TRANSFER = new RegExp(`${HAND_OFF}|escalat|live ?agent`);
const FOR_A_DESK = new RegExp(`${HAND_OFF}|escalat|${TICKET}|queue`);
const FILES_A_TICKET = new RegExp(`^(create|open|raise|file|request|submit) .*(${TICKET}|${HAND_OFF})`);

/** Whether a tool's name and description say that it hands the customer to a person, and not to another agent. */
export function isTransferToPerson(name: string, description = ''): boolean {
  const title = phraseOf(name);
  if (ONLY_LOOKS.test(title)) return false;
  if (MOVES_TO_A_PERSON.test(title) || MOVES_A_CALL.test(title) || ESCALATES.test(title)) return true;
  if (!MAY_MOVE.test(title)) return false;
  const text = phraseOf(description);
  return !OF_MONEY.test(`${title} ${text}`) && (TO_A_PERSON.test(text) || MOVES_A_CALL.test(text));
}

/** Whether a name mentions a transfer of any kind. */
export function namesATransfer(name: string): boolean {
  return A_TRANSFER.test(phraseOf(name));
}

/** A looser `isTransferToPerson`, for a tool of which only the name is known. */
export function mayBeTransfer(name: string): boolean {
  return (namesATransfer(name) || A_HUMAN.test(phraseOf(name))) && !OF_BANKING.test(phraseOf(name));
}

/** Whether the name of a route's target is that of a person, and not of an agent. */
export function namesAPerson(name: string): boolean {
  return A_PERSON.test(phraseOf(name));
}

/** Whether a route's tool is named as one that ends at a person. */
export function leadsToAPerson(name: string): boolean {
  return namesAPerson(name) || /escalat/i.test(name);
}

/** Whether a table is named as one that a desk would read. */
export function isForADesk(name: string): boolean {
  return FOR_A_DESK.test(phraseOf(name));
}

export function filesATicket(name: string): boolean {
  return FILES_A_TICKET.test(phraseOf(name));
}
