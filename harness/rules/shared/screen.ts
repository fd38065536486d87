import { pathText } from '../../json/path.js';
import type { Evidence, PathEvidence } from '../../model/evidence.js';
import { inContract, toolPlace } from './places.js';
import type { Draft } from './rule.js';

/** Where a path's screen is made: the place of a finding about it, and a line of evidence. */
export function screenSource(
  evidence: Evidence,
  { handoff }: PathEvidence,
): { place: Draft['place']; source: [label: string, text: string | undefined] } {
  const { screen, returnedScreen } = evidence.spec.handoff;
  if (returnedScreen === undefined)
    return { place: inContract(evidence, 'handoff'), source: ['renderer', screen?.module] };
  const path = pathText(returnedScreen);
  return { place: toolPlace(evidence, handoff!.tool), source: ['screen', `${handoff!.tool}()${path && `.${path}`}`] };
}
