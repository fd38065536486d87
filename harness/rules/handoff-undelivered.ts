import { pathText } from '../json/path.js';
import { isObject } from '../json/values.js';
import type { Evidence, HandoffEvidence } from '../model/evidence.js';
import { toolPlace } from './shared/places.js';
import { deliveries, firstOfEach } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Draft, Rule } from './shared/rule.js';

function whereLooked({ spec }: Evidence, { result }: HandoffEvidence): string | undefined {
  const source = spec.handoff.package!;
  const part = 'path' in source && source.path ? `${pathText(source.path)} in ` : '';
  if ('request' in source) return `${part}a request '${source.request}'`;
  if ('file' in source) return `a file ${source.file}`;
  if ('call' in source) return `${part}a call of ${source.call}`;
  if (!('result' in source)) return undefined;
  return `${pathText(source.result) || 'anything'} in the result${isObject(result) ? `, which has ${Object.keys(result).join(', ') || 'no fields'}` : ''}`;
}

export const handoffUndelivered: Rule<'handoff-undelivered'> = {
  id: 'handoff-undelivered',
  severity: 'error',
  description: 'The customer reaches a person who has nothing.',
  needs: 'paths',
  blocks: () => true,
  check(evidence) {
    if (!evidence.spec.handoff.package) return [];
    const canDeliver = deliveries(evidence).length > 0;
    const drafts = evidence.paths.flatMap(({ journey, handoff }): Draft[] => {
      if (!handoff) return [];
      const common = { journey, place: toolPlace(evidence, handoff.tool) };
      if (handoff.hidesRefusal) {
        const harm = `${handoff.tool} reports success when the desk refuses the package, so the customer waits for a person who has nothing.`;
        return [
          {
            ...common,
            subject: [handoff.tool, 'refused'],
            harm,
            fix: "Wait for the desk's reply, and say so when it is a refusal.",
          },
        ];
      }
      if (handoff.delivered || handoff.refused || (handoff.admitsFailure && canDeliver)) return [];
      return [
        {
          ...common,
          subject: [handoff.tool],
          harm: `${handoff.tool} sends no package, so the ${recipient(evidence)} will ask the customer for everything again.`,
          details: [['looked for', whereLooked(evidence, handoff)]],
          fix: 'Send the package, or correct handoff.package. If it is sent from a timer, set handoff.settleMs.',
        },
      ];
    });
    return firstOfEach(drafts, ({ harm }) => harm);
  },
};
