import { isObject } from '../json/values.js';
import { sentPlace } from './shared/effects.js';
import { deliveries } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';
import { variationsOf } from './shared/variations.js';

export const packageTooLarge: Rule<'package-too-large'> = {
  id: 'package-too-large',
  severity: 'error',
  description: 'The desk cuts or refuses the package.',
  needs: 'paths',
  check(evidence) {
    const { maxBytes = Infinity } = evidence.spec.handoff;
    const [largest] = deliveries(evidence).sort((a, b) => b.handoff.bytes - a.handoff.bytes);
    if (!largest || largest.handoff.bytes <= maxBytes) {
      return variationsOf(evidence, 'too-large')
        .slice(0, 1)
        .map(({ about, bytes }) => ({
          ...about,
          harm: `After a long conversation the package is ${bytes} bytes and the ${recipient(evidence)} takes ${maxBytes}, so it will be cut or refused, and the customer asked again.`,
          fix: 'Send the transcript in parts that fit, or only its end.',
        }));
    }
    const { bytes, package: sent } = largest.handoff;
    const [heaviest] = Object.entries(isObject(sent) ? sent : {}).sort(
      ([, a], [, b]) => JSON.stringify(b).length - JSON.stringify(a).length,
    );
    return [
      {
        journey: largest.journey,
        place: sentPlace(evidence, largest),
        harm: `The package is ${bytes} bytes and the ${recipient(evidence)} takes ${maxBytes}, so it will be cut or refused, and the customer asked again.`,
        details: [['largest', heaviest?.[0]]],
        fix: `Send the fields that the ${recipient(evidence)} needs, not whole records or transcripts.`,
      },
    ];
  },
};
