import { isCredential } from '../guess/credential.js';
import { isUnder } from '../json/path.js';
import { argumentName } from '../notation/fact-name.js';
import { at, columns } from './shared/places.js';
import { firstOfEach } from './shared/questions.js';
import type { Draft, Rule } from './shared/rule.js';
import { savedBy, toolsBeside, transfersIn, withoutContract } from './shared/source.js';

const HARM = 'so whoever reads the handoff could act as the customer';

export const credentialInPayload: Rule<'credential-in-payload'> = {
  id: 'credential-in-payload',
  severity: 'warning',
  description: 'Whoever reads the handoff could act as the customer.',
  needs: 'scan',
  check: withoutContract((scan) =>
    transfersIn(scan).flatMap((tool) => {
      const saved = savedBy(toolsBeside(scan, tool)).filter(({ key, site }) => !site.isFixed && isCredential(key));
      const carried = tool.transfer.carries.flatMap((site): Draft[] => {
        if (site.key !== null && isCredential(site.key)) {
          const harm = `${tool.name} passes on ${site.key}, ${HARM}.`;
          return [
            {
              place: site,
              fact: site.key,
              subject: [tool.name],
              harm,
              fix: 'Send whether the check passed, and not the value.',
            },
          ];
        }
        return saved
          .filter(({ key }) => isUnder(key, site.key ?? ''))
          .map((write) => ({
            place: site,
            fact: write.key,
            subject: [tool.name],
            harm: `${tool.name} passes on all of ${site.key ?? 'the session'}, which holds ${write.key}, ${HARM}.`,
            details: [['written', columns(write.key, at(write.site), write.tool)]],
            fix: 'Send only the fields that the desk needs.',
          }));
      });
      const asked = (tool.arguments ?? [])
        .filter(({ name, type, unused }) => !unused && type !== 'boolean' && isCredential(name))
        .map((argument) => ({
          place: argument,
          fact: argumentName(tool.name, [argument.name]),
          harm: `${tool.name} asks the model for ${argument.name}; if it is passed on, whoever reads the handoff could act as the customer.`,
          fix: 'Check it in a tool of its own, and send only whether the check passed.',
        }));
      return [...firstOfEach(carried, ({ fact }) => fact!), ...asked];
    }),
  ),
};
