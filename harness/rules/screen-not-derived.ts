import type { Evidence, HandoffEvidence } from '../model/evidence.js';
import { fieldNames } from './shared/places.js';
import { about, deliveries, questionsWhere } from './shared/questions.js';
import type { Draft, Rule } from './shared/rule.js';
import { screenSource } from './shared/screen.js';

function ignoredFields(evidence: Evidence): Draft[] {
  return questionsWhere(evidence, (verdict) => verdict.offScreen).map((sighting) => {
    const { place, source } = screenSource(evidence, sighting.path);
    return {
      ...about(sighting),
      place,
      harm: `The package answers "${sighting.question.ask}", but the desk's screen does not show it, so the desk will ask.`,
      details: [['ignores', fieldNames(sighting.verdict.fields)], source],
      fix: 'Compute the screen from that field.',
    };
  });
}

/** A warning on the first path whose handoff has a fault. */
function firstWith(
  evidence: Evidence,
  faultOf: (handoff: HandoffEvidence) => Pick<Draft, 'harm' | 'fix' | 'subject'> | undefined,
): Draft[] {
  const path = deliveries(evidence).find(({ handoff }) => faultOf(handoff));
  if (!path) return [];
  const { place, source } = screenSource(evidence, path);
  return [{ ...faultOf(path.handoff)!, journey: path.journey, place, uncertain: true, details: [source] }];
}

function plantedSummary(evidence: Evidence): Draft[] {
  return firstWith(evidence, ({ plantedField }) =>
    plantedField
      ? {
          subject: [plantedField],
          harm: `The screen repeats whatever the package holds in ${plantedField}, so the desk may read a summary that the fields contradict.`,
          fix: 'Compute the summary from the fields each time the screen is drawn.',
        }
      : undefined,
  );
}

/** Only a generated path can show this. A written journey with no screen stops the check. */
function missingScreen(evidence: Evidence): Draft[] {
  const harm = 'The package is sent and there is no screen for it, so the desk may ask everything again.';
  const fix = 'Give a screen for every package, however little it holds.';
  return firstWith(evidence, ({ lacksScreen }) => (lacksScreen ? { harm, fix } : undefined));
}

export const screenNotDerived: Rule<'screen-not-derived'> = {
  id: 'screen-not-derived',
  severity: 'error',
  description: 'The answer arrives and the desk cannot see it.',
  needs: 'paths',
  check: (evidence) => [...ignoredFields(evidence), ...plantedSummary(evidence), ...missingScreen(evidence)],
};
