import { groupBy } from '../json/lists.js';
import { memoize } from '../json/memoize.js';
import { wildcardSource } from '../text/patterns.js';

export function argumentName(tool: string, path: readonly string[]): string {
  return `${tool}(${path.join('.')})`;
}

/** The parts of a fact that is a tool's argument, or `undefined` for a memory key. */
export function parseArgument(fact: string): { tool: string; argument: string } | undefined {
  const match = /^([^()]+)\((.+)\)$/.exec(fact);
  return match ? { tool: match[1]!, argument: match[2]! } : undefined;
}

const patterns = new Map<string, RegExp>();

/** Whether a name in a contract, which may hold `*`, is this fact or its parent. */
export function covers(pattern: string, fact: string): boolean {
  if (pattern === fact) return true;
  let regExp = patterns.get(pattern);
  if (!regExp) {
    const source = parseArgument(pattern)
      ? `${wildcardSource(pattern.slice(0, -1))}(\\..*)?\\)`
      : `${wildcardSource(pattern)}(\\..*)?`;
    patterns.set(pattern, (regExp = new RegExp(`^${source}$`, 's')));
  }
  return regExp.test(fact);
}

export function coveredBy(names: readonly string[], fact: string): boolean {
  return names.some((pattern) => covers(pattern, fact));
}

/** Indexes things by their facts' names. The function that it gives finds those that a name in a contract covers. */
export function indexByFact<T>(items: T[], nameOf: (item: T) => string): (pattern: string) => T[] {
  const headOf = (name: string): string => name.split(/[.)]/, 1)[0]!;
  const byHead = groupBy(items, (item) => headOf(nameOf(item)));
  return memoize((pattern: string) => {
    const head = headOf(pattern);
    return (head.includes('*') ? items : (byHead.get(head) ?? [])).filter((item) => covers(pattern, nameOf(item)));
  });
}
