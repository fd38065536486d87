import type { Spec } from '../../model/contract.js';
import type { Severity } from '../../model/report.js';
import { isIgnored } from './ignores.js';
import type { Raised } from './rule.js';

/** A finding's level, after the contract's `rules` and `ignore`. */
export function levelOf(spec: Spec | undefined, raised: Raised): Severity | 'off' {
  const { rules, ignore = [] } = spec ?? {};
  const level = rules?.[raised.rule.id] ?? raised.severity ?? raised.rule.severity;
  if (isIgnored(ignore, raised)) return 'off';
  return raised.uncertain && level === 'error' ? 'warning' : level;
}
