import { unique } from '../json/lists.js';
import type { Finding } from '../model/report.js';
import type { FaultName, KnownFault } from '../model/stored.js';

/**
 * The faults that a finding stands for: one for each of its facts. The place and the journey are no part of a name,
 * because a finding gives only the first that shows the fault.
 */
export function faultNames({ rule, wording, question, fact, facts, message }: Finding): FaultName[] {
  if (facts) return unique(facts).map((each) => ({ rule, wording, fact: each }));
  if (question !== undefined) return [{ rule, wording, question }];
  if (wording !== undefined) return [{ rule, wording }];
  return [{ rule, fact, about: message.split('\n')[0]!.replace(/\b\d+(?:[,.]\d+)*\b/g, 'N') }];
}

export function faultKey({ rule, wording, question, fact, about, digest }: KnownFault): string {
  // A fault stays the same one whatever its sentence calls the recipient.
  const sentence = about?.replaceAll('receiving agent', 'desk');
  return JSON.stringify([rule, wording, question, fact, sentence, digest]).normalize();
}
