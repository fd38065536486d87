// What a sentence by the agent, the customer or the desk is likely to mean. Promises have a folder of their own.
import { plainText, tokensOf } from '../match/shows.js';

/** Words for a transfer or its receiver, in the languages that promises are read in, without accents. */
const OF_TRANSFER =
  /\b(transfer\w*|transfier\w*|connect\w*|conect\w*|(put|putting|get|pass|passing|hand|handing) (you|this|it) (through|over|on|to)|hand ?(off|over)|escalat\w*|specialists?|specialistes?|especialistas?|spezialist\w*|colleagues?|colegas?|collegues?|kolleg\w*|human|humano|(an|live|another|the|our|un|um|otro|outro) agent[es]{0,2}|advis[eo]rs?|conseill\w*|representative|team|equip[eo]|desk|verbinde\w*|weiterleit\w*|mitarbeiter\w*|they)\b/;
const MOVES_THE_CUSTOMER =
  /\b(transfer|connect|pass|put|hand)\w* you\b|\b(te|lhe|le|lo|vous) (\w+ )?(transf[ie]|conect|comunic|pas[os]|encaminh|deriv|met)\w*|\b(transferi|conect|encaminh)\w* voce\b|\bverbinde (sie|dich)\b/;
/** It has happened, or a person is coming. "I'll put you through" is only an intention. The text has no accents or marks. */
const HANDED_OVER = new RegExp(
  [
    '(have|has|ve) been (transferred|connected|put through|escalated|passed|forwarded|handed|notified)',
    'you (re|are) (now )?(through|connected|in the queue)',
    '(transferred|escalated) successfully|successfully (transferred|escalated)|^(transferred|escalated|delivered)$',
    String.raw`(i|we) (have |ve )?(now |just )?(passed|sent|forwarded|handed|escalated|transferred|notified|(opened|raised|created|logged) (a|your) (\w+ )?(ticket|case))`,
    String.raw`(?<!\b(i|you|it|this|that) )(will|ll) (now |soon )?(ring|call|phone|email|text|contact|join|reach|reply|respond|get back|follow up|take over|take it|carry on|pick|be (in touch|with you|right with))`,
    String.raw`(le|te) (llamara|contactara|atendera)|se pondra en contacto|(he|hemos) (pasado|transferido)`,
    String.raw`meldet sich|wird sich (\w+ ){0,4}melden|(habe|haben) (\w+ ){0,5}weitergeleitet`,
    'vous (rappellera|recontactera|contactera)|va vous (rappeler|contacter)|(ai|avons) (transmis|transfere)',
    '(entrara|vai entrar) em contac?to|encaminhei|transferi',
  ]
    .map((form) => `\\b(${form})\\b`)
    .join('|'),
);
const NEGATED = /\b(not|no|never|t|cannot|unable|nicht|kein\w*|pas|nao)\b/;
const CONDITIONAL = /\b(once|when|until|if|unless|si|wenn|falls|se)\b(?! pondra)/;
const APOLOGY = /\b(sorry|unfortunately|but|however|instead|lo siento|leider|desole\w*|desculpe)\b/;
const ACKNOWLEDGEMENT =
  /^((ok|okay|yes|sure|great|good|fine|alright|perfect|thanks|thank you|cheers|bye|vale|gracias|danke|merci|obrigad[oa]) ?)+$/;
const NO_QUESTION = /^(|none|nothing|na|noquestions?|(none|nothing|noquestions?)asked)$/;
const FUNCTION_WORD = /^(a|an|the|at|on|in|of|to|for|from|and)$/;

export const mentionsTransfer = (text: string): boolean => OF_TRANSFER.test(tokensOf(text).join(' '));

/** Whether it says, in any tense, that the customer is being moved. */
export const announcesTransfer = (text: string): boolean => MOVES_THE_CUSTOMER.test(tokensOf(text).join(' '));

/**
 * Whether it tells the customer that the handoff has happened. A line that is said only after a failure may well be an
 * apology with an offer in it, so with `isAfterFailure` nothing in the whole of it may qualify the claim.
 */
export function claimsHandoff(text: string, isAfterFailure = false): boolean {
  const plain = (part: string): string => tokensOf(part).join(' ');
  if (isAfterFailure && [NEGATED, APOLOGY].some((words) => words.test(plain(text)))) return false;
  return text
    .split(/[.!\n]+/)
    .map((sentence) => (sentence.includes('?') ? '' : plain(sentence)))
    .some((sentence) => {
      const found = HANDED_OVER.exec(sentence);
      return found && !NEGATED.test(sentence.slice(0, found.index + found[0].length)) && !CONDITIONAL.test(sentence);
    });
}

/** Whether a customer's message is only "okay" or "thanks", and so gives the desk nothing new. */
export const onlyAcknowledges = (text: string): boolean => ACKNOWLEDGEMENT.test(tokensOf(text).join(' '));

/** Whether it is what people and agents write in place of an empty list of questions. */
export const meansNoQuestion = (text: string): boolean => NO_QUESTION.test(plainText(text));

export const isFunctionWord = (word: string): boolean => FUNCTION_WORD.test(word);

/** What stands between the items of a spoken list. */
export const LIST_SEPARATOR = /,? (?:and|or|y|e|o|u|und|oder|et|ou|&) |[,;] /g;
