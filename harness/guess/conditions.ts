// Which way a condition goes when all is well, by the names and constants in it.
import { phraseOf } from '../text/words.js';

const TROUBLE =
  /\b(err|errors?|fail\w*|exist(ing|ente)|already|duplicate|dup|cached|blocked|banned|disabled|expired|deleted|closed|limited|exceeded|missing|invalid|denied|rejected|cancell?ed|aborted|paused|preview|mock\w*|dry|demo|fake|simulat\w*|sandbox|test|debug|dev|development|skip|recent|pending|progress|transferring|transferred|escalated|ended|offline|busy|after hours|holiday|cooldown|empty|no|not)\b/;
const WELL =
  /\b(ok|success\w*|succeeded|valid|enabled|active|available|allowed|authori[sz]ed|authenticated|verified|configured|connected|ready|open|online|found|sent|created|production|fulfilled|20[01])\b/;
const REFUSES_THE_CALLER =
  /\b40[13]\b|unauthori[sz]ed|forbidden|invalid (\w+ )?(signature|token|secret|auth)|\bthrow\b.*\bnot (been |yet )?(initiali[sz]ed|started|ready)/is;

/** What a value of this name is in a run that goes well, if the name says. */
export function truthOf(name: string): boolean | undefined {
  const words = phraseOf(name);
  return TROUBLE.test(words) ? false : WELL.test(words) ? true : undefined;
}

/** Whether a branch turns away a request that is not signed, or a call before start-up, as every made-up one is. */
export const refusesTheCaller = (source: string): boolean => REFUSES_THE_CALLER.test(source);
