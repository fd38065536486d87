import { firstOfEach, unique } from '../../../json/lists.js';
import type { Unsaid } from '../../../model/run.js';
import { at, toolPlace } from '../../../rules/shared/places.js';
import type { Rule } from '../../../rules/shared/rule.js';

/** The firmest first. */
const HARMS: Record<Unsaid['fate'], string> = {
  thrown: 'so the customer never hears the line, and the code after it does not run',
  caught: 'so the customer never hears the line',
  unknown: 'unless the tts option, which was undefined in this run, is set in production',
};
const FATES = Object.keys(HARMS);

export const sayThrows: Rule<'say-throws'> = {
  id: 'say-throws',
  severity: 'error',
  description: 'The customer never hears what code says.',
  needs: 'paths',
  // Code that catches the error may have another way to speak.
  blocks: ({ severity }) => severity !== 'warning',
  check(evidence) {
    const all = evidence.paths
      .flatMap(({ journey, unsaid = [] }) => unsaid.map((line) => ({ ...line, journey })))
      .sort((a, b) => FATES.indexOf(a.fate) - FATES.indexOf(b.fate));
    return firstOfEach(all, ({ agent }) => agent).map(({ agent, fate, journey, tool, at: place }) => {
      const others = unique(all.flatMap((line) => (line.agent === agent && line.at ? at(line.at) : [])));
      return {
        journey,
        place: place ?? toolPlace(evidence, tool),
        subject: [agent],
        severity: fate === 'caught' ? 'warning' : undefined,
        uncertain: fate === 'unknown',
        harm: `session.say throws in a call that has audio and no TTS, ${HARMS[fate]}.`,
        details: [
          ['agent', agent],
          ['also at', others.filter((other) => other !== at(place)).join(', ')],
        ],
        fix: `Give the session or this agent a tts, even beside a realtime model, or give say its own audio.${fate === 'unknown' ? " If a variable turns the TTS on, set it in the contract's env." : ''}`,
      };
    });
  },
};
