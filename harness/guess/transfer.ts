import { folded } from '../match/text.js';
import { phraseOf as wordsInName } from '../text/words.js';

const phraseOf = (name: string): string => folded(wordsInName(name));

// Each list is a regular expression's source, and is matched against a name's words in lower case, with no accents. It has
// English, Spanish, Portuguese, French and German.
const HUMAN = 'humans?|humano|humana|humain|mensch(en)?|operator|operador|operateur|live ?(agent|support|chat)';
const PERSON = `${HUMAN}|person|persona|pessoa|representative|rep|staff|owner|asesor|ejecutivo|atendente|atendimento|conseiller|mitarbeiter`;
/** An AI agent may have one of these titles too. */
const ROLE = 'receptionist|front desk|supervisor|manager';
const HAND_OFF =
  'transfer|hand ?(off|over)|transfer(ir|e|er|encia|t)|derivar|encaminhar|weiterleit(en|ung)|u(e)?berg(eben|abe)';
const ESCALATE = 'escalat(e|ion)|escal(ar|ader|amiento|acion|onar)|eskal(ieren|ation)';
const MOVE = `${HAND_OFF}|transfers|connect|forward|route|talk|speak|request|contact|call|pasar|passar|passer|hablar|falar|parler|solicitar|chamar|verbinden`;
const TICKET = 'ticket|case|callback';
const MONEY = 'money|funds?|payment';

const anyWord = (...lists: string[]): RegExp => new RegExp(`\\b(${lists.join('|')})\\b`);

const MOVES_TO_A_PERSON = new RegExp(
  `\\b(${MOVE}|${ESCALATE})\\b.*\\b(${PERSON}|${ROLE})\\b|\\b(${HUMAN}|mitarbeiter) (${MOVE}|escalation|support|agent|take ?over)\\b`,
);
const MOVES_A_CALL = new RegExp(
  `\\b(${HAND_OFF}|forward)s? (the |la |a |l )?(call(er)?|llamada|chamada|ligacao|appel|sip participant)\\b|\\b(call|warm|cold|sip|anruf) (${HAND_OFF})\\b`,
);
const ESCALATES = new RegExp(
  `^((handle|create|request|send|trigger|initiate|execute|perform) )?(support )?(${ESCALATE}|hand ?(off|over))( (conversation|call|chat|ticket|issue|case|node|tool|to (support|team|admin)))?$`,
);
const ESCALATES_TO = new RegExp(`^(${ESCALATE}) (\\w+ )?(to|a|al|para|vers|an) `);
const AN_AI = /\b(agents?|bot|ai|model|llm|assistant)\b/;
const TO_A_PERSON = new RegExp(
  `\\b(to|with|for|a|al|ao|con|para|com|vers|an|zu|mit) (\\w+ ){0,3}(${PERSON}|${ROLE}|(support|service|real) (agent|team)|team member)\\b`,
);
/** A description that opens with the transfer itself, and does not only advise on one. */
const IS_A_TRANSFER = new RegExp(
  `^(\\w+ ){0,4}(${HAND_OFF}|${ESCALATE}|transfers|transfiere|escalates|hands? \\w+ (\\w+ )?(off|over)|connects?|puts? (\\w+ ){1,2}through|pass(es)?) (\\w+ ){0,8}(${HUMAN}|person|representative|staff|asesor|atendente|conseiller|mitarbeiter)\\b`,
);
const ASKS_FOR_A_PERSON = new RegExp(
  `^((needs?|should|requires?|wants?|must|do|is|es|precisa|necesita|requiere|deve) (to )?)?(${HAND_OFF}|${ESCALATE}|${HUMAN})( (to )?(a )?(${PERSON}|agent|help|${HAND_OFF}|${ESCALATE}|intervention|call))?( (needed|required|requested|request))?$`,
);
/** What only a transfer does: it dials a second party, refers a SIP call, or ends a relay with data for a desk. */
const PUTS_THROUGH = /<(Dial|Enqueue|Refer)[ >]|\.(dial|transferSipParticipant)\(|\bhandoffData\b/;
const ONLY_LOOKS =
  /^(get|list|check|is|should|can|cancel|resolve|detect|evaluate|assess|wait|await|has|needs?|build|format|render|parse|normali[sz]e|update|accept|end|close|mark|log|use|set|load|fetch|find|map)\b|\b(approval|review|input|feedback|status|availability|message|prompt|config|settings)$/;
const MAY_MOVE = anyWord(HAND_OFF, ESCALATE);
const OF_MONEY = anyWord(MONEY);
const OF_BANKING = anyWord(MONEY, 'bank|wire');
const A_HUMAN = anyWord(HUMAN);
const A_PERSON = anyWord(PERSON, 'live');
// Events and tables are often named without word breaks, or in another tense.
const A_TRANSFER = new RegExp(`${HAND_OFF}|escal[ao]|eskal|live ?agent`);
const FOR_A_DESK = new RegExp(`${HAND_OFF}|escalat|${TICKET}|queue`);
const FILES_A_TICKET = new RegExp(`^(create|open|raise|file|request|submit) .*(${TICKET}|${HAND_OFF})`);
const TELLS_A_PERSON = new RegExp(
  `^(notif\\w+|alert\\w*|avisar|page|flag) (\\w+ )?(${PERSON}|${ROLE}|team|admin|due?no|equipe|equipo)$|^(take|leave) (a )?message$|^(?!agent |bot )\\w+ (hand ?(off|over)|${ESCALATE}|callback request)$|^schedule callback$`,
);

/** Whether a tool's name and description say that it hands the customer to a person, and not to another agent. */
export function isTransferToPerson(name: string, description = ''): boolean {
  const title = phraseOf(name);
  if (ONLY_LOOKS.test(title)) return false;
  if (MOVES_TO_A_PERSON.test(title) || MOVES_A_CALL.test(title) || ESCALATES.test(title)) return true;
  const text = phraseOf(description);
  if (ESCALATES_TO.test(title) && !AN_AI.test(`${title} ${text}`)) return true;
  if (!MAY_MOVE.test(title)) return IS_A_TRANSFER.test(text);
  return !OF_MONEY.test(`${title} ${text}`) && (TO_A_PERSON.test(text) || MOVES_A_CALL.test(text));
}

/** Whether a tool leaves word for a person. An agent that has no transfer hands over in this way. */
export function leavesWord(name: string, description = ''): boolean {
  const title = phraseOf(name);
  if (ONLY_LOOKS.test(title.replace(/^mark /, ''))) return false;
  return (
    FILES_A_TICKET.test(title) || TELLS_A_PERSON.test(title) || anyWord(`(${ESCALATE})s?`).test(phraseOf(description))
  );
}

/** Whether it names a flag, an intent or a marker by which a model's answer asks for a person. */
export function isTransferFlag(name: string): boolean {
  return ASKS_FOR_A_PERSON.test(phraseOf(name)) && !/^(is )?(human\w*|operator|live ?agent)$/.test(phraseOf(name));
}

/** Whether a function's source puts a caller through, and its name allows that this is its whole job. */
export function putsThrough(name: string, source: string): boolean {
  const title = phraseOf(name);
  return PUTS_THROUGH.test(source) && !ONLY_LOOKS.test(title) && anyWord(MOVE, PERSON, 'agent|through').test(title);
}

/** Whether a client's method moves a phone call, so that the ids which it is given only say which call. */
export function movesACall(method: string): boolean {
  return (
    MOVES_A_CALL.test(phraseOf(method)) ||
    /\b(dial|refer|redirect|continue in dialplan|calls (\w+ )?(update|transfer)|participants create)\b/.test(
      phraseOf(method),
    )
  );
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
