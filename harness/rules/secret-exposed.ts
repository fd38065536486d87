import { firstOfEach } from '../json/lists.js';
import type { Leak } from '../model/evidence.js';
import { toolPlace } from './shared/places.js';
import type { Rule } from './shared/rule.js';

const KINDS: Partial<Record<Leak['to'], [harm: string, fix: string]>> = {
  log: ['is logged, so whoever reads the logs could act as the customer', 'Log the outcome, and not the value.'],
  model: ["is put in a model's prompt, so the model may repeat it", 'Give the model only the fields that it needs.'],
  result: ['is returned to the model, which may read it out', 'Return whether the check passed, and not the value.'],
  host: ['is sent to a host that does not check it', 'Leave it out of that request.'],
};

export const secretExposed: Rule<'secret-exposed'> = {
  id: 'secret-exposed',
  severity: 'warning',
  description: 'A secret goes where it is not needed.',
  needs: 'paths',
  check(evidence) {
    // A result that holds a leaking package is one fault.
    const exposures = evidence.paths.flatMap(({ journey, exposures: all, leaks, handoff }) =>
      all
        .filter(({ tool, secret }) => !(tool && tool === handoff?.tool && leaks.some((leak) => leak.secret === secret)))
        .map((exposure) => ({ ...exposure, journey })),
    );
    const placeOf = ({ where, at }: Leak): string => `${where} ${at?.file} ${at?.line}`;
    return firstOfEach(exposures, placeOf).map((exposure) => {
      const { secret, journey, to, where, at, tool, outage } = exposure;
      const facts = [
        ...new Set(exposures.flatMap((other) => (placeOf(other) === placeOf(exposure) ? other.secret : []))),
      ];
      return {
        ...{ fact: secret, facts, journey, place: at ?? toolPlace(evidence, tool) },
        harm: `The customer's secret ${secret} ${KINDS[to]![0]}.`,
        details: [
          ['shown in', where],
          ['when', outage && `'${outage}' fails`],
        ],
        fix: KINDS[to]![1],
      };
    });
  },
};
