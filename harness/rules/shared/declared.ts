import { unique } from '../../json/lists.js';
import type { Evidence, PathEvidence } from '../../model/evidence.js';
import type { RefusedSite } from '../../model/scan.js';
import { at, columns, scannedTool } from './places.js';
import { firstOfEach } from './questions.js';
import type { Draft } from './rule.js';

type Details = NonNullable<Draft['details']>;

/** Ends a finding's evidence where the rule behind it is not documented. */
export function basis(isInferred: boolean | undefined): Details[number] {
  return ['basis', isInferred ? 'this engine rule is inferred, not documented' : undefined];
}

/** Where a key is declared, and the setting that failed to declare or open it. */
export function aboutField({ scan: { declared } }: Evidence, key: string): Details {
  const field = declared?.fields.find((each) => each.key === key);
  const setting = declared?.ignored.find((each) => each.key === key);
  return [
    ['declared', field && columns(at(field), field.isClosedToModel ? 'where the model may not set it' : undefined)],
    ['because', setting && columns(setting.what, at(setting))],
  ];
}

/** The start of a fix for a key with no writer. */
export function waysToWrite({ scan: { declared } }: Evidence, key: string): string {
  const field = declared?.fields.find((each) => each.key === key);
  if (!field) return `Declare ${key} and write it`;
  return `Have a tool write ${key}, ${field.isClosedToModel ? 'move it to where the model may set it' : 'let the model set it'}`;
}

export interface Refusal extends RefusedSite {
  /** The other places where the same key is refused for the same cause. */
  also: string;
}

/** What the runs were refused, once for each tool and key. */
export function refusedInRuns({
  paths,
  explored = [],
}: Evidence): (NonNullable<PathEvidence['refused']>[number] & { journey: string })[] {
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
function unscanned(evidence: Evidence, access: RefusedSite['access'], scanned: RefusedSite[]): RefusedSite[] {
  return refusedInRuns(evidence).flatMap(({ tool, key, cause, journey, ...seen }) => {
    const source = scannedTool(evidence, tool);
    const sites = source?.[access === 'read' ? 'reads' : 'writes'] ?? [];
    const isJudged = [...scanned, ...sites].some((site) => site.key !== null && isSameField(site.key, key));
    if (seen.access !== access || cause === 'write-once' || isJudged) return [];
    const { file, line } = sites.find((site) => site.key === null) ?? source ?? { file: evidence.spec.file, line: 1 };
    const field = evidence.scan.declared?.fields.find((each) => each.owner && isSameField(each.key, key));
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
export function refusals(evidence: Evidence, access: RefusedSite['access']): Refusal[] {
  const scanned = (evidence.scan.declared?.refused ?? []).filter((site) => site.access === access);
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
  evidence: Evidence,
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
