import type { Rule } from './shared/rule.js';
import { transfersIn, wasHandedOffBy } from './shared/source.js';

export const payloadUnsent: Rule<'payload-unsent'> = {
  id: 'payload-unsent',
  severity: 'warning',
  description: 'The desk starts with nothing.',
  needs: 'scan',
  check: (evidence) =>
    transfersIn(evidence.scan).flatMap((tool) =>
      (wasHandedOffBy(evidence, tool) ? [] : tool.transfer.unsent).map((payload) => ({
        place: payload,
        fact: payload.name,
        subject: [tool.name],
        harm: `${tool.name} builds ${payload.name} and at most logs it, so the person who takes over starts without it.`,
        fix: `Send ${payload.name} to the desk, or return it to the code that does.`,
      })),
    ),
};
