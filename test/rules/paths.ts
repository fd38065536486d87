import { evidenceWithoutContract } from '../../harness/evidence/no-contract.js';
import type { Evidence } from '../../harness/model/evidence.js';
import type { Rule } from '../../harness/rules/shared/rule.js';

/** What a rule says of paths that hold only the fields which it reads. */
export const draftsOn = (rule: Rule, paths: Partial<Evidence['paths'][number]>[]) =>
  rule.check({ ...evidenceWithoutContract({}), paths: paths as Evidence['paths'] }, []);
