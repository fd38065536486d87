import type { Evidence } from '../../model/evidence.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { Site } from '../../model/scan.js';
import { covers } from '../../value/fact-name.js';
import { isEmpty } from '../../value/json.js';
import { overlaps, valueAt } from '../../value/path.js';
import { unique } from '../../value/text.js';
import { scannedTool } from './places.js';

/** `maybe`: only a write whose key the scan could not resolve, or code that it could not read, might write it. */
export type Writable = 'yes' | 'maybe' | 'no';

function startsOf({ agent, spec }: Evidence): JsonObject[] {
  return [agent.start, spec.start, ...Object.values(spec.journeys).map(({ start }) => start)];
}

function writeSites({ scan }: Evidence): Site[] {
  return [...scan.tools.flatMap((tool) => tool.writes), ...scan.outside.writes];
}

/** Every key that a tool, a run or the model writes. */
export function writtenKeys(evidence: Evidence): string[] {
  const seen = [...evidence.paths.flatMap((path) => path.writes), ...(evidence.exploration?.writes ?? [])];
  return unique([...[...writeSites(evidence), ...seen].flatMap(({ key }) => key ?? []), ...evidence.spec.modelSets]);
}

function judgeKeys(evidence: Evidence, counts: (start: Json) => boolean): (key: string) => Writable {
  const { scan, spec, agent } = evidence;
  const written = writtenKeys(evidence);
  const unresolved = [...writeSites(evidence), ...scan.outside.seeds].filter((site) => site.key === null);
  const unread = agent.tools.some(({ name }) => !scannedTool(evidence, name) && !wasCalled(evidence, name));
  return (key) => {
    if (written.some((other) => overlaps(other, key)) || spec.modelSets.some((pattern) => covers(pattern, key)))
      return 'yes';
    const starts = startsOf(evidence).flatMap((start) => [valueAt(start, key)].filter((value) => value !== undefined));
    if (starts.some(counts)) return 'yes';
    // The scan does not know a seed's value, so it counts only where the contract does not give one.
    if (starts.length === 0 && scan.outside.seeds.some((seed) => seed.key !== null && overlaps(seed.key, key)))
      return 'yes';
    return unread || scan.escapes.length > 0 || unresolved.some(({ prefix = '' }) => key.startsWith(prefix))
      ? 'maybe'
      : 'no';
  };
}

function wasCalled({ paths }: Evidence, tool: string): boolean {
  return paths.some(({ steps }) => steps.some((step) => 'tool' in step && step.tool === tool));
}

export function canWrite(evidence: Evidence): (key: string) => Writable {
  return judgeKeys(evidence, (value) => !isEmpty(value));
}

export interface DeadGate {
  tool: string;
  key: string;
  certain: boolean;
}

/** The gates that nothing is known to open. */
export function deadGates(evidence: Evidence): DeadGate[] {
  const { scan, agent, paths } = evidence;
  const canOpen = judgeKeys(evidence, (value) => value !== false && !isEmpty(value));
  const closings = paths.flatMap((path) => path.closed);
  const names = agent.tools.length > 0 ? agent.tools.map(({ name }) => name) : scan.tools.map(({ name }) => name);
  return unique(names).flatMap((tool) => {
    const closed = closings.filter((closing) => closing.tool === tool);
    const calls = paths.flatMap(({ steps }) => steps.filter((step) => 'tool' in step && step.tool === tool));
    if (calls.length > closed.length) return [];
    const keys = [
      ...(agent.tools.find(({ name }) => name === tool)?.gates ?? []),
      ...(scannedTool(evidence, tool)?.gates.flatMap(({ key }) => key ?? []) ?? []),
      ...closed.flatMap((closing) => closing.keys),
    ];
    return unique(keys).flatMap((key) =>
      canOpen(key) === 'yes' ? [] : [{ tool, key, certain: canOpen(key) === 'no' }],
    );
  });
}

/** The reads of keys that nothing can write, by each tool and outside any. */
export function deadReads(evidence: Evidence): { key: string; tool?: string; site?: Site }[] {
  const { scan, paths } = evidence;
  const scanned = [
    ...scan.tools.flatMap((tool) => tool.reads.map((site) => ({ tool: tool.name, site }))),
    ...scan.outside.reads.map((site) => ({ site })),
  ].flatMap((read) => (read.site.key ? [{ ...read, key: read.site.key }] : []));
  // A run also sees libraries probe the session, so it speaks only where the scan could not.
  const isUnread = (tool: string): boolean =>
    scannedTool(evidence, tool)?.reads.some(({ key }) => key === null) ?? true;
  const seen = paths.flatMap((path) => path.reads).filter(({ key, tool }) => /^\p{L}/u.test(key) && isUnread(tool));
  const writable = canWrite(evidence);
  const reads = [...scanned, ...seen];
  const dead = new Set(unique(reads.map(({ key }) => key)).filter((key) => writable(key) === 'no'));
  return reads.filter(({ key }) => dead.has(key));
}
