import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { ownValue, same } from '../../json/values.js';
import type { Evidence, StoreEvidence, Variant } from '../../model/evidence.js';
import type { CheckOptions, Finding } from '../../model/report.js';
import type { KnownFault } from '../../model/stored.js';
import { templateKey } from '../../notation/template.js';
import { isNewError } from '../../report/status.js';
import { approvalOf, changesSinceApproval, findingsOf } from '../../rules/index.js';
import { baselineFile, orphanBaselines, readBaseline, scanBaselineFile, writeBaseline } from '../../store/baseline.js';
import { faultKey, faultNames, migrated } from '../../store/fault-name.js';
import { ifOurs, unlessDamaged } from '../../store/stored-file.js';
import { shownPath } from '../../system/files.js';

export interface BaselineOptions extends Pick<CheckOptions, 'update' | 'baseline' | 'seed' | 'runs'> {
  cwd: string;
  /** Adds the errors that stand. Nothing else ever does. */
  writesBaseline?: boolean;
}

/** The findings, with the known ones marked and the mended ones reported, and the baseline if it was written. */
export interface Held {
  findings: Finding[];
  changed: string[];
}

/** A leak harms a customer on each call for as long as it is excused, and a stale fixture is mended by one command. */
const NEVER_KNOWN = ['secret-leaked', 'fixture-stale'];

/** What one run can say of a baseline. */
interface Sighting {
  /** Absent if there is no contract. */
  evidence?: Evidence;
  /** Every fault that stands, as it would be recorded. */
  standing: KnownFault[];
  /** Whether the run would have shown this fault, if it stood. */
  wouldShow(fault: KnownFault): boolean;
}

type Seeing = (known: KnownFault[]) => Sighting;

function faultsOf(finding: Finding, evidence?: Evidence): KnownFault[] {
  if (finding.severity !== 'error' || NEVER_KNOWN.includes(finding.rule)) return [];
  if (finding.rule !== 'wording-unapproved' || !evidence) return faultNames(finding);
  // It is excused only for what an approval would hold now, so the gate still stops each change.
  const { wording, questions } = approvalOf(evidence);
  const { variants = [], ...written } = wording[finding.wording!]!;
  const { added } = changesSinceApproval(evidence, finding.wording!) ?? {};
  const parts = [[written, questions], ...variants.filter((text) => added?.includes(text)).map(templateKey)];
  return parts.map((part) => ({
    ...faultNames(finding)[0]!,
    digest: createHash('sha256').update(JSON.stringify(part)).digest('hex').slice(0, 16),
  }));
}

/** A test that passes once for each entry, so that a second fault of the same name is new. */
function takerOf(faults: KnownFault[]): (fault: KnownFault) => boolean {
  const left = new Map<string, number>();
  for (const key of faults.map(faultKey)) left.set(key, (left.get(key) ?? 0) + 1);
  return (fault) => {
    const amount = left.get(faultKey(fault)) ?? 0;
    left.set(faultKey(fault), amount - 1);
    return amount > 0;
  };
}

function without(faults: KnownFault[], others: KnownFault[]): KnownFault[] {
  const take = takerOf(others);
  return faults.filter((fault) => !take(fault));
}

function marked(findings: Finding[], known: KnownFault[], evidence?: Evidence): Finding[] {
  const take = takerOf(known);
  return findings.map((finding) => {
    const taken = faultsOf(finding, evidence).map(take);
    return taken.length > 0 && taken.every(Boolean) ? { ...finding, known: true } : finding;
  });
}

function staleFindings(mended: StoreEvidence['mended'], evidence?: Evidence): Finding[] {
  return findingsOf({ mended, spec: evidence?.spec });
}

type Hold = (findings: Finding[], see: Seeing, others?: Finding[]) => Held;

/** Reads a baseline at once, so that a damaged one stops a command before anything else is written. */
function open(file: string, options: BaselineOptions): Hold | undefined {
  const { cwd, baseline = true, update, writesBaseline } = options;
  if (!baseline || !(writesBaseline || existsSync(file))) return undefined;
  const shown = shownPath(cwd, file);
  const read = (): KnownFault[] => readBaseline(file, shown);
  const stored = writesBaseline ? unlessDamaged(read) : read();
  return (findings, see, others = []) => {
    const known = migrated(stored ?? [], [...findings, ...others]);
    const { evidence, standing, wouldShow } = see(known);
    const mended = without(known, standing).filter(wouldShow);
    const kept = known.filter((fault) => !mended.includes(fault));
    const next = writesBaseline ? [...standing, ...without(kept, standing)] : update ? kept : known;
    const isChanged = !stored || next.length !== known.length || without(next, known).length > 0;
    if (isChanged) writeBaseline(file, shown, next);
    const stale = writesBaseline || update ? [] : staleFindings({ file: shown, faults: mended }, evidence);
    return { findings: [...stale, ...marked(findings, next, evidence)], changed: isChanged ? [shown] : [] };
  };
}

/** What the written journeys alone show. */
function unexplored(evidence: Evidence): Evidence {
  const isApproved = (id: string, { text }: Variant): boolean =>
    ownValue(evidence.approval?.wording, id)?.variants?.includes(text) ?? false;
  const variants = Object.entries(evidence.variants ?? {}).map(
    ([id, all]) => [id, all.filter((variant) => isApproved(id, variant))] as const,
  );
  return { ...evidence, explored: [], variants: Object.fromEntries(variants) };
}

function sightingOf(
  evidence: Evidence,
  [findings, ofJourneys]: [Finding[], Finding[]],
  known: KnownFault[],
  options: BaselineOptions,
): Sighting {
  const explored = { seed: options.seed, runs: options.runs };
  const written = ofJourneys.flatMap((finding) => faultsOf(finding, unexplored(evidence)));
  const all = findings.flatMap((finding) => faultsOf(finding, evidence));
  const generated = without(all, written).map((fault) => ({ ...fault, explored }));
  const isCutShort =
    Boolean(evidence.scan.unread?.length) ||
    marked(findings, known, evidence).some((finding) => finding.rule === 'handoff-undelivered' && isNewError(finding));
  const unknown = evidence.paths.flatMap(({ verdicts }) => verdicts.filter(({ status }) => status === 'unknown'));
  return {
    evidence,
    standing: [...written, ...generated],
    wouldShow: ({ question, fact, explored: search }) =>
      !isCutShort &&
      !unknown.some(({ id }) => id === question || evidence.spec.questions[id]!.fact === fact) &&
      (!search || same([search.seed, search.runs], [explored.seed, explored.runs])),
  };
}

/** Opens a contract's baseline, and gives what holds its findings against it. */
export function contractBaseline(evidence: Evidence, options: BaselineOptions): (findings: Finding[]) => Held {
  const hold = open(baselineFile(evidence.spec.root, evidence.spec.id), options);
  return (findings) => {
    if (!hold) return { findings, changed: [] };
    // A generated conversation can add a fault or take the place of one, so those of the journeys are recorded too.
    const ofJourneys = findingsOf(unexplored(evidence));
    return hold(findings, (known) => sightingOf(evidence, [findings, ofJourneys], known, options), ofJourneys);
  };
}

/** `isWhole`: all of the folder could be read, so a fault that is not found is mended. */
export function holdScan(dir: string, findings: Finding[], isWhole: boolean, options: BaselineOptions): Held {
  const see: Seeing = () => ({ standing: findings.flatMap((finding) => faultsOf(finding)), wouldShow: () => isWhole });
  return open(scanBaselineFile(dir), options)?.(findings, see) ?? { findings, changed: [] };
}

/** Reports or removes the baselines of contracts that are gone. Other tools' files of such a name are left alone. */
export function holdOrphans(root: string, ids: string[], options: BaselineOptions): Held {
  const held: Held = { findings: [], changed: [] };
  for (const path of options.baseline === false ? [] : orphanBaselines(root, ids)) {
    const file = shownPath(options.cwd, path);
    const faults = ifOurs(() => readBaseline(path, file)) ?? [];
    if (faults.length > 0 && (options.update || options.writesBaseline)) {
      writeBaseline(path, file, []);
      held.changed.push(file);
    } else held.findings.push(...staleFindings({ file, faults, isOrphan: true }));
  }
  return held;
}
