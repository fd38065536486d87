import { misspelling } from '../guess/likely.js';
import type { Evidence } from '../model/evidence.js';
import { aboutRefusal, refusals, type Refusal } from './shared/declared.js';
import type { Rule } from './shared/rule.js';

function explain({ scan }: Evidence, { key, cause, field, skills }: Refusal): [why: string, fix: string] {
  const share = `Write it from ${field?.scope ?? 'the skill that owns it'}, or declare it for the whole project.`;
  if (cause === 'locked')
    return ['whose declaration forbids that', 'Allow the write where the field is declared, or remove it.'];
  if (cause !== 'undeclared') return ["which is another skill's field", share];
  if (field)
    return [
      `which only ${field.scope} declares`,
      `Declare it in ${skills.join(' and ')} too, or for the whole project.`,
    ];
  const meant = misspelling(key, scan.declared?.fields.map((each) => each.key) ?? []);
  const where = skills.length === 1 ? `${skills[0]} or for the whole project` : 'the project';
  return ['which is not declared', meant ? `Write ${meant}, or declare ${key}.` : `Declare ${key} in ${where}.`];
}

export const writeUndeclared: Rule = {
  id: 'write-undeclared',
  severity: 'error',
  needs: 'scan',
  check: (evidence) =>
    refusals(evidence, 'write').map((refusal) => {
      const [why, fix] = explain(evidence, refusal);
      return {
        ...aboutRefusal(evidence, refusal),
        harm: `${refusal.by} writes ${refusal.key}, ${why}, so the engine refuses it and the value is lost.`,
        fix,
      };
    }),
};
