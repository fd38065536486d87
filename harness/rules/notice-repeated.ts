import { firstOfEach } from '../json/lists.js';
import { toolPlace } from './shared/places.js';
import { quote } from './shared/promises.js';
import type { Rule } from './shared/rule.js';

export const noticeRepeated: Rule<'notice-repeated'> = {
  id: 'notice-repeated',
  severity: 'warning',
  description: 'The customer is told of one handoff twice.',
  needs: 'runs',
  check: (evidence) =>
    firstOfEach(
      evidence.paths.flatMap(({ journey, repeatedNotice }) => (repeatedNotice ? { ...repeatedNotice, journey } : [])),
      ({ tool }) => String(tool),
    ).map(({ journey, text, tool, at }) => ({
      journey,
      place: at ?? toolPlace(evidence, tool),
      subject: tool === undefined ? undefined : [tool],
      harm: `The customer is told of the handoff twice in one turn, and may think that it went wrong: ${quote(text)}`,
      fix: 'Give the notice in one place, and note in the session that it was given.',
    })),
};
