import { unique } from '../json/lists.js';
import type { Finding } from '../model/report.js';
import type { FaultName, KnownFault } from '../model/stored.js';

/**
 * The faults that a finding stands for: one for each of its facts. The place and the journey are no part of a name,
 * because a finding gives only the first that shows the fault.
 */
export function faultNames({ rule, wording, question, fact, facts, subject }: Finding): FaultName[] {
  if (facts) return unique(facts).map((each) => ({ rule, wording, fact: each }));
  if (question !== undefined) return [{ rule, wording, question }];
  if (wording !== undefined) return [{ rule, wording }];
  return [{ rule, fact, about: subject }];
}

export function faultKey({ rule, wording, question, fact, about, digest }: KnownFault): string {
  return JSON.stringify([rule, wording, question, fact, about, digest]).normalize();
}

/**
 * Migrates the entries whose `about` is a finding's first sentence, as in baselines of deskcheck 0.1.0. Each takes the
 * name of one finding that opens with that sentence, whatever numbers it has and whatever it calls the recipient.
 */
export function migrated(known: KnownFault[], findings: Finding[]): KnownFault[] {
  const opening = (text: string): string =>
    text
      .split('\n')[0]!
      .replace(/\b\d+(?:[,.]\d+)*\b/g, 'N')
      .replaceAll('receiving agent', 'desk');
  const left = new Map<string, Finding[]>();
  for (const finding of findings) {
    const key = faultKey({ rule: finding.rule, fact: finding.fact, about: opening(finding.message) });
    left.set(key, [...(left.get(key) ?? []), finding]);
  }
  return known.map((fault) => {
    const finding = fault.about && left.get(faultKey({ ...fault, about: opening(fault.about) }))?.shift();
    return finding ? { ...fault, about: finding.subject } : fault;
  });
}
