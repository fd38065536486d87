import { fieldNames, inContract } from './shared/places.js';
import { about, deliveries, questionsWhere } from './shared/questions.js';
import type { Draft, Rule } from './shared/rule.js';

export const screenNotDerived: Rule<'screen-not-derived'> = {
  id: 'screen-not-derived',
  severity: 'error',
  description: 'The answer arrives and the desk cannot see it.',
  needs: 'paths',
  check(evidence) {
    const place = inContract(evidence, 'handoff');
    const renderer: [string, string | undefined] = ['renderer', evidence.spec.handoff.screen?.module];
    const ignored = questionsWhere(evidence, (verdict) => verdict.offScreen).map((sighting): Draft => ({
      ...about(sighting),
      place,
      harm: `The package answers "${sighting.question.ask}", but the desk's screen does not show it, so the desk will ask.`,
      details: [['ignores', fieldNames(sighting.verdict.fields)], renderer],
      fix: 'Compute the screen from that field.',
    }));
    const planted = deliveries(evidence).find(({ handoff }) => handoff.plantedField);
    if (!planted) return ignored;
    return [
      ...ignored,
      {
        journey: planted.journey,
        place,
        uncertain: true,
        subject: [planted.handoff.plantedField!],
        harm: `The screen repeats whatever the package holds in ${planted.handoff.plantedField}, so the desk may read a summary that the fields contradict.`,
        details: [renderer],
        fix: 'Compute the summary from the fields each time the screen is drawn.',
      },
    ];
  },
};
