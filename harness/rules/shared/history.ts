import type { History } from '../../model/contract.js';
import type { Evidence, ReceiverEvidence } from '../../model/evidence.js';
import type { Route, Via } from '../../model/route.js';
import { count } from '../../text/messages.js';
import { isSameName } from '../../text/words.js';
import { toolPlace } from './places.js';
import type { Draft } from './rule.js';

export function describeHistory(history: History): string {
  if (typeof history === 'object') return `the last ${count(history.last, 'message')}`;
  return { none: 'no history', summary: 'only a summary', all: 'the whole conversation' }[history];
}

/** What the trials show that a route sends. A summary comes in place of the messages, and depends on them. */
export function historySeen({ short, long }: ReceiverEvidence): History | undefined {
  if (!short || !long) return undefined;
  if (long.arrived === long.said) return 'all';
  if (long.arrived > 0) return { last: Math.max(long.kept, long.arrived) };
  return long.messages > 0 && !long.isFixed ? 'summary' : 'none';
}

/** The route that a journey's handoff takes. */
export function routeTaken({ scan }: Evidence, tool: string, to: string, via?: Via): Route | undefined {
  if (via) return scan.routes.find((route) => route.file === via.file && route.line === via.line && route.to === to);
  const towards = scan.routes.filter((route) => isSameName(route.to, to));
  return towards.find((route) => route.tool === tool) ?? (towards.length === 1 ? towards[0] : undefined);
}

export function routePlace(evidence: Evidence, tool: string, to: string): Draft['place'] {
  const taken = evidence.paths.flatMap(({ routes = [] }) => routes);
  const route = taken.find((each) => each.tool === tool && each.to === to)?.via ?? routeTaken(evidence, tool, to);
  return route ? { file: route.file, line: route.line } : toolPlace(evidence, tool);
}
