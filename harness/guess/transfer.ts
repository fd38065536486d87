import { wordsOf } from '../text/words.js';

const PERSON =
  'humans?|person|operator|representative|rep|staff|receptionist|front desk|supervisor|manager|live (agent|support|chat)';
const MOVE = 'transfer|transfers|hand ?(off|over)|connect|forward|route|talk|speak|request|contact|call';

const NAMES_A_PERSON = new RegExp(
  `\\b(${MOVE}|escalate)\\b.*\\b(${PERSON})\\b|\\b(human|live agent) (${MOVE}|escalation|support|agent)\\b`,
);
const MOVES_A_CALL = /\b(transfer|forward)s? (the )?call(er)?\b|\b(call|warm|cold|sip) transfer\b/;
const MAY_MOVE = /\b(transfer|hand ?(off|over)|escalate|escalation)\b/;
const ESCALATES =
  /^((handle|create|request|send|trigger) )?(support )?escalat(e|ion)( (conversation|call|chat|ticket|issue|case|node|tool))?$/;
const TO_A_PERSON = new RegExp(
  `\\b(to|with|for) (\\w+ ){0,3}(${PERSON}|(support|service|real) (agent|team)|team member)\\b`,
);
const ONLY_LOOKS = /^(get|list|check|is|should|can|cancel|resolve|detect|evaluate|assess|wait|await)\b/;

/** Whether a tool's name and description say that it hands the customer to a person, and not to another agent. */
export function isTransferToPerson(name: string, description = ''): boolean {
  const title = wordsOf(name).join(' ');
  if (ONLY_LOOKS.test(title) || /\b(approval|review|input|feedback)\b/.test(title)) return false;
  if (NAMES_A_PERSON.test(title) || MOVES_A_CALL.test(title) || ESCALATES.test(title)) return true;
  if (!MAY_MOVE.test(title)) return false;
  const text = wordsOf(description).join(' ');
  return !/\b(money|funds|payment)\b/.test(`${title} ${text}`) && (TO_A_PERSON.test(text) || MOVES_A_CALL.test(text));
}
