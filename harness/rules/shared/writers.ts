import { unique } from '../../json/lists.js';
import { overlapsAny, valueAt } from '../../json/path.js';
import { isEmpty } from '../../json/values.js';
import type { SourceEvidence } from '../../model/evidence.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { DeclaredGate, Site } from '../../model/scan.js';
import { covers } from '../../notation/fact-name.js';
import { scannedTool } from './places.js';

/** `maybe`: only a write whose key the scan could not resolve, or code that it could not read, might write it. */
type Writable = 'yes' | 'maybe' | 'no';

function startsOf({ agent, spec }: SourceEvidence): JsonObject[] {
  return [agent, spec, ...Object.values(spec?.journeys ?? {})].flatMap((each) => (each ? [each.start] : []));
}

function writeSites({ scan }: SourceEvidence): Site[] {
  return [...scan.tools.flatMap((tool) => tool.writes), ...scan.outside.writes];
}

function writesSeen({ paths = [], exploration }: SourceEvidence): { key: string; tool: string }[] {
  return [...paths.flatMap((path) => path.writes), ...(exploration?.writes ?? [])];
}

/** Every key that a tool, a run or the model writes. */
export function writtenKeys(evidence: SourceEvidence): string[] {
  return unique([
    ...[...writeSites(evidence), ...writesSeen(evidence)].flatMap(({ key }) => key ?? []),
    ...(evidence.spec?.modelSets ?? []),
  ]);
}

function judgeKeys(evidence: SourceEvidence, counts: (start: Json) => boolean): (key: string) => Writable {
  const { scan, spec } = evidence;
  const isWritten = overlapsAny(writtenKeys(evidence));
  const isSeeded = overlapsAny(scan.outside.seeds.flatMap(({ key }) => key ?? []));
  const otherwise = judgeUnwritten(evidence);
  return (key) => {
    if (isWritten(key) || spec?.modelSets.some((pattern) => covers(pattern, key))) return 'yes';
    const starts = startsOf(evidence).flatMap((start) => [valueAt(start, key)].filter((value) => value !== undefined));
    if (starts.some(counts)) return 'yes';
    // The scan does not know a seed's value, so it counts only where the contract does not give one.
    if (starts.length === 0 && isSeeded(key)) return 'yes';
    return otherwise(key);
  };
}

/** For a key with no known writer. */
function judgeUnwritten(evidence: SourceEvidence): (key: string) => Writable {
  const { scan, agent } = evidence;
  const unresolved = [...writeSites(evidence), ...scan.outside.seeds].filter((site) => site.key === null);
  const unread = agent?.tools.some(({ name }) => !scannedTool(evidence, name) && !wasCalled(evidence, name));
  // A computed key may have its scope before it.
  const fits = (key: string, prefix: string): boolean =>
    key.startsWith(prefix) ||
    (scan.declared !== undefined && key.split('.').at(-1)!.startsWith(prefix.split('.').at(-1)!));
  return (key) =>
    unread || scan.escapes.length > 0 || unresolved.some(({ prefix = '' }) => fits(key, prefix)) ? 'maybe' : 'no';
}

/** A project that declares its writers has no others: what a contract sets is only supposed. */
function judgeDeclared(evidence: SourceEvidence, seeds: Site[]): (key: string) => Writable {
  const isComputed = (tool: string): boolean => {
    const scanned = scannedTool(evidence, tool);
    return !scanned || evidence.scan.escapes.length > 0 || scanned.writes.some(({ key }) => key === null);
  };
  const written = [
    ...writeSites(evidence).filter(({ clears }) => !clears),
    ...seeds,
    ...writesSeen(evidence).filter(({ tool }) => isComputed(tool)),
  ];
  const otherwise = judgeUnwritten(evidence);
  const isWritten = overlapsAny(written.flatMap(({ key }) => key ?? []));
  return (key) => (isWritten(key) ? 'yes' : otherwise(key));
}

function wasCalled({ paths = [] }: SourceEvidence, tool: string): boolean {
  return paths.some(({ steps }) => steps.some((step) => 'tool' in step && step.tool === tool));
}

function canWrite(evidence: SourceEvidence): (key: string) => Writable {
  return judgeKeys(evidence, (value) => !isEmpty(value));
}

export interface DeadGate {
  tool: string;
  key: string;
  certain: boolean;
  gate?: DeclaredGate;
}

function deadDeclaredGates(evidence: SourceEvidence, gates: DeclaredGate[]): DeadGate[] {
  const canOpen = judgeDeclared(
    evidence,
    evidence.scan.outside.seeds.filter(({ isFixed }) => !isFixed),
  );
  return gates.flatMap((gate) => {
    const { key, closes, tools } = gate;
    const opens = canOpen(key);
    return opens === 'yes'
      ? []
      : unique([closes, ...tools]).map((tool) => ({ tool, key, certain: opens === 'no', gate }));
  });
}

/** The gates that nothing is known to open. */
export function deadGates(evidence: SourceEvidence): DeadGate[] {
  const { scan, agent, paths = [] } = evidence;
  if (scan.declared) return deadDeclaredGates(evidence, scan.declared.gates);
  let judge: ((key: string) => Writable) | undefined;
  const canOpen = (key: string): Writable =>
    (judge ??= judgeKeys(evidence, (value) => value !== false && !isEmpty(value)))(key);
  const closings = paths.flatMap((path) => path.closed);
  const names = (agent?.tools.length ? agent.tools : scan.tools).map(({ name }) => name);
  return unique(names).flatMap((tool) => {
    const closed = closings.filter((closing) => closing.tool === tool);
    const calls = paths.flatMap(({ steps }) => steps.filter((step) => 'tool' in step && step.tool === tool));
    if (calls.length > closed.length) return [];
    const keys = [
      ...(agent?.tools.find(({ name }) => name === tool)?.gates ?? []),
      ...(scannedTool(evidence, tool)?.gates.flatMap(({ key }) => key ?? []) ?? []),
      ...closed.flatMap((closing) => closing.keys),
    ];
    return unique(keys).flatMap((key) =>
      canOpen(key) === 'yes' ? [] : [{ tool, key, certain: canOpen(key) === 'no' }],
    );
  });
}

/** The reads of keys that nothing can write, by each tool and outside any. */
export function deadReads(evidence: SourceEvidence): { key: string; tool?: string; site?: Site }[] {
  const { scan, paths = [] } = evidence;
  const scanned = [
    ...scan.tools.flatMap((tool) => tool.reads.map((site) => ({ tool: tool.name, site }))),
    ...scan.outside.reads.map((site) => ({ site })),
  ].flatMap((read) => (read.site.key ? [{ ...read, key: read.site.key }] : []));
  // A run also sees libraries probe the session, so it speaks only where the scan could not.
  const isUnread = (tool: string): boolean =>
    scannedTool(evidence, tool)?.reads.some(({ key }) => key === null) ?? true;
  const seen = paths.flatMap((path) => path.reads).filter(({ key, tool }) => /^\p{L}/u.test(key) && isUnread(tool));
  const writable = scan.declared ? judgeDeclared(evidence, scan.outside.seeds) : canWrite(evidence);
  const reads = [...scanned, ...seen];
  const dead = new Set(unique(reads.map(({ key }) => key)).filter((key) => writable(key) === 'no'));
  return reads.filter(({ key }) => dead.has(key));
}
