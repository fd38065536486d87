import { misspelling } from '../../../guess/likely.js';
import type { SourceEvidence } from '../../../model/evidence.js';
import type { Rule } from '../../../rules/shared/rule.js';
import type { RasaScan } from '../scan/types.js';
import { aboutRefusal, refusals, type Refusal } from './shared/refusals.js';

function explain(
  { scan }: SourceEvidence<RasaScan>,
  { key, cause, field, skills }: Refusal,
): [why: string, fix: string] {
  const share = `Write it from ${field?.scope ?? 'the skill that owns it'}, or declare it for the whole project.`;
  if (cause === 'locked')
    return ['whose declaration forbids that', 'Allow the write where the field is declared, or remove it.'];
  if (cause !== 'undeclared') return ["which is another skill's field", share];
  if (field)
    return [
      `which only ${field.scope} declares`,
      `Declare it in ${skills.join(' and ')} too, or for the whole project.`,
    ];
  const meant = misspelling(key, scan.declared.fields.map((each) => each.key) ?? []);
  const where = skills.length === 1 ? `${skills[0]} or for the whole project` : 'the project';
  return ['which is not declared', meant ? `Write ${meant}, or declare ${key}.` : `Declare ${key} in ${where}.`];
}

export const writeUndeclared: Rule<'write-undeclared', RasaScan> = {
  id: 'write-undeclared',
  severity: 'error',
  description: 'The engine refuses the write, and the value is lost.',
  needs: 'scan',
  check: (evidence) =>
    refusals(evidence, 'write').map((refusal) => {
      const [why, fix] = explain(evidence, refusal);
      return {
        ...aboutRefusal(evidence, refusal),
        subject: [refusal.cause],
        harm: `${refusal.by} writes ${refusal.key}, ${why}, so the engine refuses it and the value is lost.`,
        fix,
      };
    }),
};
