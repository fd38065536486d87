import { firstOfEach, unique } from '../../../../json/lists.js';
import type { SourceEvidence, PathEvidence } from '../../../../model/evidence.js';
import { aboutField, basis } from '../../../../rules/shared/declared.js';
import { at, columns, scannedTool } from '../../../../rules/shared/places.js';
import type { Draft } from '../../../../rules/shared/rule.js';
import type { RasaScan, RefusedSite } from '../../scan/types.js';

export interface Refusal extends RefusedSite {
  /** The other places where the same key is refused for the same cause. */
  also: string;
}

/** What the runs were refused, once for each tool and key. */
export function refusedInRuns({
  paths = [],
  explored = [],
}: SourceEvidence<RasaScan>): (NonNullable<PathEvidence['refused']>[number] & { journey: string })[] {
  const all = [...paths, ...explored].flatMap(({ journey, refused = [] }) =>
    refused.map((each) => ({ ...each, journey })),
  );
  return firstOfEach(all, ({ tool, key, access, cause }) => `${tool} ${key} ${access} ${cause}`);
}

/** A run may give a key its scope where the scan does not. */
export function isSameField(a: string, b: string): boolean {
  return a === b || a.endsWith(`.${b}`) || b.endsWith(`.${a}`);
}

/** The refusals at a key that the source computes. It is the stand-in that refuses, by rules that are inferred. */
function unscanned(
  evidence: SourceEvidence<RasaScan>,
  access: RefusedSite['access'],
  scanned: RefusedSite[],
): RefusedSite[] {
  return refusedInRuns(evidence).flatMap(({ tool, key, cause, journey, ...seen }) => {
    const source = scannedTool(evidence, tool);
    const sites = source?.[access === 'read' ? 'reads' : 'writes'] ?? [];
    const isJudged = [...scanned, ...sites].some((site) => site.key !== null && isSameField(site.key, key));
    if (seen.access !== access || cause === 'write-once' || isJudged) return [];
    const { file, line } = sites.find((site) => site.key === null) ?? source ?? { file: evidence.spec!.file, line: 1 };
    const field = evidence.scan.declared.fields.find((each) => each.owner && isSameField(each.key, key));
    const owner = field?.owner;
    const hidden = owner?.isPrivate ? 'private' : 'foreign';
    return {
      ...{ file, line, access, journey, key: field?.key ?? key, by: tool, skills: source?.skills ?? [] },
      cause: access === 'read' ? (owner ? hidden : cause) : cause === 'foreign' && !owner ? 'locked' : cause,
      field: field && { file: field.file, line: field.line, scope: owner!.skill },
      instead: owner?.fullName,
      isInferred: true,
    };
  });
}

/** One refusal for each key and cause. */
export function refusals(evidence: SourceEvidence<RasaScan>, access: RefusedSite['access']): Refusal[] {
  const scanned = (evidence.scan.declared.refused ?? []).filter((site) => site.access === access);
  const sites = [...scanned, ...unscanned(evidence, access, scanned)];
  const firmestFirst = [
    ...sites.filter(({ isInferred }) => !isInferred),
    ...sites.filter(({ isInferred }) => isInferred),
  ];
  const fault = ({ key, cause }: RefusedSite): string => `${key} ${cause}`;
  return firstOfEach(firmestFirst, fault).map((first) => {
    const places = unique([first, ...sites.filter((site) => fault(site) === fault(first))].map(at));
    return { ...first, also: places.slice(1).join(', ') };
  });
}

/** What every finding about a refusal has. */
export function aboutRefusal(
  evidence: SourceEvidence<RasaScan>,
  { key, file, line, skills, field, also, isInferred, journey }: Refusal,
): Omit<Draft, 'harm' | 'fix'> {
  return {
    fact: key,
    journey,
    place: { file, line },
    uncertain: isInferred,
    details: [
      ['active skill', skills.join(', ')],
      ['declared', field && columns(at(field), field.scope)],
      ...aboutField(evidence, key).slice(1),
      ['also at', also],
      basis(isInferred),
    ],
  };
}
