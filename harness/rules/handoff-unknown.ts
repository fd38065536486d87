import { firstOfEach } from '../json/lists.js';
import { isObject, unwrap } from '../json/values.js';
import type { HandoffEvidence } from '../model/evidence.js';
import { fixForOpenEnd } from './shared/effects.js';
import { at, columns, toolPlace } from './shared/places.js';
import type { Rule } from './shared/rule.js';

/** The line that takes the result, or its one structured member, for the package. */
function resultLine({ result }: HandoffEvidence): string {
  const open = unwrap(result);
  const parts = Object.keys(isObject(open) ? open : {}).filter((key) => isObject(unwrap(Object(open)[key])));
  return `If the desk is given the result, write in handoff: package: { result: ${parts.length === 1 ? `'${parts[0]}'` : '[]'} }.`;
}

export const handoffUnknown: Rule<'handoff-unknown'> = {
  id: 'handoff-unknown',
  severity: 'warning',
  description: 'The customer may reach nobody, and no run could tell.',
  needs: 'runs',
  blocks: () => true,
  check(evidence) {
    const open = evidence.paths.flatMap(({ journey, handoff }) => (handoff?.openEnd ? { journey, handoff } : []));
    return firstOfEach(open, ({ handoff }) => handoff.tool).map(({ journey, handoff }) => {
      const { tool, openEnd } = handoff;
      return {
        journey,
        place: toolPlace(evidence, tool),
        subject: [tool],
        harm: `${tool} was seen to send nothing, and it is not known whether the desk gets a package.`,
        details: [['because', columns(openEnd!.cause, at(openEnd!.at))]],
        fix: openEnd!.cause.includes('in its result') ? resultLine(handoff) : fixForOpenEnd(openEnd!),
      };
    });
  },
};
