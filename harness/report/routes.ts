import type { ContractResult } from '../model/report.js';
import type { Route, RouteResult } from '../model/route.js';
import { count } from '../text/messages.js';

export const SIMULATION =
  'This is a simulation: the journeys were played against documented rules, and no code of the platform was run.';

const HISTORIES = { none: 'none', summary: 'a summary', all: 'all', auto: 'auto', filtered: 'filtered by code' };

/** Routes are beside the point of a contract whose journeys take none of them, unless they are all that it checks. */
export function routesToShow({ routes = [], journeys, isSimulated }: ContractResult): RouteResult[] {
  return isSimulated || journeys.length === 0 || routes.some((route) => route.journeys.length > 0) ? routes : [];
}

/** The routes of a scan, which plays no journey. */
export function untried(routes: Route[]): RouteResult[] {
  return routes.map((route) => ({ ...route, journeys: [] }));
}

export function historyName(history: NonNullable<Route['history']>): string {
  return typeof history === 'object' ? `last ${history.last}` : HISTORIES[history];
}

/** What was measured outranks what the source says. */
export function historyOf({ history, measured, isSimulated }: RouteResult): string {
  if (!measured) return history ? historyName(history) : 'not known';
  const size = `${count(measured.messages, 'message')}, ${count(measured.characters, 'character')}`;
  return `${historyName(measured.history)} (${isSimulated ? 'simulated' : 'measured'}: ${size})`;
}

export function kindOf({ kind, returns }: RouteResult): string | undefined {
  return kind ?? (returns ? 'returns' : undefined);
}

function aligned(rows: string[][]): string[] {
  const widths = rows[0]!.map((_, at) => Math.max(...rows.map((row) => row[at]!.length)));
  return rows.map((row) => `  ${row.map((cell, at) => cell.padEnd(widths[at]!)).join('  ')}`.trimEnd());
}

/** One line for each route. A column that no route has anything for is left out. */
export function formatRoutes(routes: RouteResult[], isChecked: boolean): string {
  const columns: Record<string, (route: RouteResult) => string | false | undefined> = {
    route: (route) => [route.from, '->', route.to, kindOf(route) && `(${kindOf(route)})`].filter(Boolean).join(' '),
    tool: ({ tool }) => tool,
    passes: ({ passes }) => passes && (passes.join(', ') || 'nothing'),
    history: historyOf,
    'least history': ({ least }) => isChecked && (least ? historyName(least) : 'not measured'),
    journeys: ({ journeys }) => isChecked && (journeys.join(', ') || 'none'),
    reason: ({ reason }) => reason,
    place: ({ file, line }) => !isChecked && `${file}:${line}`,
  };
  const shown = Object.entries(columns).filter(([, cellOf]) => routes.some(cellOf));
  const rows = routes.map((route) => shown.map(([, cellOf]) => (cellOf(route) || '-').replace(/\s+/g, ' ')));
  return [
    routes.some(({ isSimulated }) => isSimulated) ? 'Routes (a simulation)' : 'Routes',
    ...aligned([shown.map(([title]) => title), ...rows]),
  ].join('\n');
}
