import { basis } from './shared/declared.js';
import type { Rule } from './shared/rule.js';

/** These give an ignored setting as the cause of their own finding. */
const EXPLAINED_BY_IT = ['gate-unreachable', 'key-never-written', 'write-undeclared', 'read-private'];

export const settingIgnored: Rule = {
  id: 'setting-ignored',
  severity: 'warning',
  needs: 'scan',
  check: ({ scan }, earlier) =>
    (scan.declared?.ignored ?? [])
      .filter(({ key }) => !key || !earlier.some(({ rule, fact }) => fact === key && EXPLAINED_BY_IT.includes(rule.id)))
      .map(({ file, line, key, what, effect, fix, isInferred }) => ({
        fact: key,
        place: { file, line },
        uncertain: isInferred,
        harm: `${what}, so ${effect}.`,
        details: [basis(isInferred)],
        fix,
      })),
};
