import type { Evidence, Variation } from '../../model/evidence.js';
import { sentPlace } from './effects.js';
import type { Draft } from './rule.js';

type Of<Kind> = Extract<Variation, { kind: Kind }> & { about: Pick<Draft, 'journey' | 'shownBy' | 'place'> };

/** The variations of one kind, those that a journey writes first. `about` starts a finding at the line that sends. */
export function variationsOf<Kind extends Variation['kind']>(evidence: Evidence, kind: Kind): Of<Kind>[] {
  const found = (evidence.variations ?? []).flatMap((variation) => {
    const { journey, shownBy } = variation;
    const path = evidence.paths.find((each) => each.journey === journey);
    if (variation.kind !== kind || !path) return [];
    return { ...variation, about: { journey, shownBy, place: sentPlace(evidence, path) } } as Of<Kind>;
  });
  return found.sort((a, b) => Number(a.shownBy !== undefined) - Number(b.shownBy !== undefined));
}
