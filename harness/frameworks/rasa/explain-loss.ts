import { isUnder } from '../../json/path.js';
import type { Evidence } from '../../model/evidence.js';
import { scannedTool } from '../../rules/shared/places.js';
import type { Sighting } from '../../rules/shared/questions.js';
import { isSameField, refusedInRuns } from './rules/shared/refusals.js';
import type { RasaScan } from './scan/types.js';

/** The fact is a field of a skill that is not active at the handoff. */
export function explainLoss(
  evidence: Evidence<RasaScan>,
  { path, question: { fact }, verdict }: Sighting,
): [cause: string, fix: string] | undefined {
  const { tool } = path.handoff!;
  const { key, owner } = evidence.scan.declared.fields.find((field) => isUnder(fact, field.key)) ?? {};
  const scanned = scannedTool(evidence, tool);
  if (!key || !owner || !scanned || scanned.skills.includes(owner.skill)) return undefined;
  const isRefused = [
    ...evidence.scan.declared.refused.map((site) => ({ ...site, tool: site.by })),
    ...refusedInRuns(evidence),
  ].some((each) => each.access === 'read' && [tool, scanned.name].includes(each.tool) && isSameField(each.key, key));
  if (!isRefused && verdict.stop!.kind !== 'never-read') return undefined;
  if (owner.isPrivate)
    return [
      `it is private to ${owner.skill}, so ${tool} cannot read it`,
      `Make it public and collect it as ${owner.fullName}`,
    ];
  return [
    isRefused ? `${tool} reads it without naming ${owner.skill}` : `${tool} never reads it`,
    `Collect it as ${owner.fullName}`,
  ];
}
