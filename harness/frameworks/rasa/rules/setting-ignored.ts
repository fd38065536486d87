import { basis } from '../../../rules/shared/declared.js';
import type { Rule } from '../../../rules/shared/rule.js';
import type { RasaScan } from '../scan/types.js';

/** These give an ignored setting as the cause of their own finding. */
const EXPLAINED_BY_IT = ['gate-unreachable', 'key-never-written', 'write-undeclared', 'read-private'];

export const settingIgnored: Rule<'setting-ignored', RasaScan> = {
  id: 'setting-ignored',
  severity: 'warning',
  description: 'The project says something that the engine does not do.',
  needs: 'findings',
  check: ({ scan }, earlier) =>
    (scan.declared.ignored ?? [])
      .filter(({ key }) => !key || !earlier.some(({ rule, fact }) => fact === key && EXPLAINED_BY_IT.includes(rule.id)))
      .map(({ file, line, key, written = '', what, effect, fix, isInferred }) => ({
        fact: key,
        place: { file, line },
        uncertain: isInferred,
        subject: [written],
        harm: `${what}, so ${effect}.`,
        details: [basis(isInferred)],
        fix,
      })),
};
