import { firstOfEach } from '../json/lists.js';
import { toolPlace } from './shared/places.js';
import { deliveries } from './shared/questions.js';
import type { Draft, Rule } from './shared/rule.js';
import { transfersIn, wasHandedOffBy } from './shared/source.js';

function draftOf(tool: string, store: string): Draft {
  return {
    subject: [tool],
    harm: `${tool} only puts the package in ${store}, which no code of this project reads, so the customer may wait for a person who is never told.`,
    fix: 'Send it to the desk, or show it in an inbox. If another system collects it, ignore this with that reason.',
  };
}

export const handoffUnread: Rule<'handoff-unread'> = {
  id: 'handoff-unread',
  severity: 'warning',
  description: 'The customer waits for a person whom nothing tells.',
  needs: 'runs',
  check: (evidence) =>
    firstOfEach(
      deliveries(evidence).filter(({ unread }) => unread),
      ({ handoff }) => handoff.tool,
    ).map(({ journey, handoff: { tool }, unread }) => ({
      ...draftOf(tool, unread!.to),
      journey,
      place: unread!.at ?? toolPlace(evidence, tool),
    })),
  inSource: (evidence) =>
    transfersIn(evidence.scan).flatMap((tool) => {
      const { unread } = tool.transfer;
      return unread && !wasHandedOffBy(evidence, tool) ? { ...draftOf(tool.name, unread.name), place: unread } : [];
    }),
};
