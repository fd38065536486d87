import type { Ignore } from '../../model/contract.js';
import { coveredBy, covers } from '../../notation/fact-name.js';
import type { Raised } from './rule.js';

function factsOf({ facts, fact }: Raised): (string | undefined)[] {
  return facts?.length ? facts : [fact];
}

function excuses({ rule, fact: pattern }: Ignore, raised: Raised, fact: string | undefined): boolean {
  return rule === raised.rule.id && (pattern === undefined || (fact !== undefined && covers(pattern, fact)));
}

export function touches(entry: Ignore, raised: Raised): boolean {
  return factsOf(raised).some((fact) => excuses(entry, raised, fact));
}

/** The facts of a finding that no entry excuses. */
export function unexcused(entries: readonly Ignore[], rule: string, facts: string[]): string[] {
  const patterns = entries.filter((entry) => entry.rule === rule).map(({ fact = '*' }) => fact);
  return facts.filter((fact) => !coveredBy(patterns, fact));
}

/** A finding about several facts is ignored only when all of them are. */
export function isIgnored(entries: readonly Ignore[], raised: Raised): boolean {
  return factsOf(raised).every((fact) => entries.some((entry) => excuses(entry, raised, fact)));
}
