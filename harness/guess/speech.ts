// What a sentence by the agent, the customer or the desk is likely to mean. Promises have a folder of their own.
import { plainText, tokensOf } from '../match/shows.js';

/** Words for a transfer or its receiver, in the languages that promises are read in, without accents. */
const OF_TRANSFER =
  /\b(transfer\w*|transfier\w*|connect\w*|conect\w*|(put|putting|get|pass|passing|hand|handing) (you|this|it) (through|over|on|to)|hand ?(off|over)|escalat\w*|specialists?|specialistes?|especialistas?|spezialist\w*|colleagues?|colegas?|collegues?|kolleg\w*|human|humano|(an|live|another|the|our|un|um|otro|outro) agent[es]{0,2}|advis[eo]rs?|conseill\w*|representative|team|equip[eo]|desk|verbinde\w*|weiterleit\w*|mitarbeiter\w*|they)\b/;
const TRANSFER_DONE =
  /\b((have|has|['’]ve) been (transferred|connected|put through)|you(['’]re| are) (now )?(through|connected)|(transferred|escalated) successfully|successfully (transferred|escalated))\b|^(transferred|escalated|delivered)$/i;
const NEGATED_OR_CONDITIONAL = /\b(not|no|never|once|when|until|if)\b|n['’]t\b/i;
const ACKNOWLEDGEMENT =
  /^((ok|okay|yes|sure|great|good|fine|alright|perfect|thanks|thank you|cheers|bye|vale|gracias|danke|merci|obrigad[oa]) ?)+$/;
const NO_QUESTION = /^(|none|nothing|na|noquestions?|(none|nothing|noquestions?)asked)$/;
const FUNCTION_WORD = /^(a|an|the|at|on|in|of|to|for|from|and)$/;

export const mentionsTransfer = (text: string): boolean => OF_TRANSFER.test(tokensOf(text).join(' '));

/** Whether it says that the transfer has happened. */
export const claimsTransfer = (text: string): boolean => TRANSFER_DONE.test(text) && !NEGATED_OR_CONDITIONAL.test(text);

/** Whether a customer's message is only "okay" or "thanks", and so gives the desk nothing new. */
export const onlyAcknowledges = (text: string): boolean => ACKNOWLEDGEMENT.test(tokensOf(text).join(' '));

/** Whether it is what people and agents write in place of an empty list of questions. */
export const meansNoQuestion = (text: string): boolean => NO_QUESTION.test(plainText(text));

export const isFunctionWord = (word: string): boolean => FUNCTION_WORD.test(word);
