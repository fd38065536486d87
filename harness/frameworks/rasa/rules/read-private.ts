import { misspelling } from '../../../guess/likely.js';
import { overlaps } from '../../../json/path.js';
import type { SourceEvidence } from '../../../model/evidence.js';
import { questionsWhere } from '../../../rules/shared/questions.js';
import type { Rule } from '../../../rules/shared/rule.js';
import { deadGates } from '../../../rules/shared/writers.js';
import type { RasaScan } from '../scan/types.js';
import { aboutRefusal, refusals, type Refusal } from './shared/refusals.js';

function explain(
  { scan }: SourceEvidence<RasaScan>,
  { key, cause, field, instead }: Refusal,
): [why: string, fix: string] {
  const owner = field?.scope ?? 'another skill';
  if (cause === 'private')
    return [
      `which is private to ${owner}`,
      'Stop reading it. Or, if it is no secret, make it public and read it by its full name.',
    ];
  if (cause !== 'undeclared')
    return [`without naming ${owner}, whose field it is`, `Read ${instead ?? 'it by its full name'}.`];
  const meant = misspelling(key, scan.declared.fields.map((each) => each.key) ?? []);
  return ['which is not declared', meant ? `Read ${meant}.` : `Declare ${key} and write it, or stop reading it.`];
}

export const readPrivate: Rule<'read-private', RasaScan> = {
  id: 'read-private',
  severity: 'error',
  description: 'The reader never gets the value.',
  needs: 'scan',
  check(evidence) {
    // One missing declaration is one fault, and the gate or the write says it.
    const undeclared = refusals(evidence, 'write').filter(({ cause, field }) => cause === 'undeclared' && !field);
    const reported = [...deadGates(evidence), ...undeclared].map(({ key }) => key);
    const lost = questionsWhere(evidence, ({ status }) => status === 'lost');
    return refusals(evidence, 'read')
      .filter(({ key, cause }) => cause !== 'undeclared' || !reported.includes(key))
      .map((refusal) => {
        const [why, fix] = explain(evidence, refusal);
        return {
          ...aboutRefusal(evidence, refusal),
          causedBy: lost
            .filter(({ question }) => overlaps(question.fact, refusal.key))
            .map(({ verdict }) => verdict.id),
          subject: [refusal.cause],
          harm: `${refusal.by} reads ${refusal.key}, ${why}, so it never gets the value.`,
          fix,
        };
      });
  },
};
