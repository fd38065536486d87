import { isCredential } from '../guess/credential.js';
import { firstOfEach } from '../json/lists.js';
import { isUnder } from '../json/path.js';
import type { Scan } from '../model/scan.js';
import { argumentName } from '../notation/fact-name.js';
import { sentPlace } from './shared/effects.js';
import { at, columns } from './shared/places.js';
import { recipient } from './shared/recipient.js';
import type { Draft, Rule } from './shared/rule.js';
import { savedBy, toolsBeside, transfersIn, unsettled } from './shared/source.js';

const HARM = 'so whoever reads the handoff could act as the customer';

function passedOn(scan: Scan): Draft[] {
  return transfersIn(scan).flatMap((tool) => {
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
  });
}

export const credentialInPayload: Rule<'credential-in-payload'> = {
  id: 'credential-in-payload',
  severity: 'error',
  description: 'Whoever reads the handoff could act as the customer.',
  needs: 'paths',
  check: (evidence) =>
    firstOfEach(
      evidence.paths.flatMap((path) => path.credentials.map((credential) => ({ ...credential, path }))),
      ({ fact }) => fact,
    ).map(({ fact, where, at: place, path }) => ({
      ...{ fact, journey: path.journey, place: place ?? sentPlace(evidence, path), subject: [path.handoff!.tool] },
      harm: `The ${recipient(evidence)} is sent the customer's ${fact}, ${HARM}.`,
      details: [['shown in', where]],
      fix: 'Leave it out, and list it in secrets. If the desk must have it, ignore this with that reason.',
    })),
  inSource(evidence) {
    const isOpen = unsettled(evidence);
    return passedOn(evidence.scan).flatMap((draft) => (isOpen(draft.fact!) ? { ...draft, severity: 'warning' } : []));
  },
};
