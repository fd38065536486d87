import type { RouteResult } from '../../../model/route.js';
import { historyName, historyOf, kindOf, SIMULATION } from '../../routes.js';
import { code, cut, joined, names, NOT_MEASURED, note, paragraph, section, table } from '../blocks.js';
import type { Arrow, Inline, Section, Text } from '../document.js';

function routeCell(route: RouteResult): Text {
  const { from, to, tool } = route;
  const kind = kindOf(route);
  return [from ? `${from} → ${to}` : `→ ${to}`, kind ? ` (${kind})` : '', ...(tool ? ['\n', code(tool)] : [])];
}

function passesCell({ passes }: RouteResult): Text {
  if (!passes) return 'Not listed';
  return passes.length > 0 ? names(passes) : 'Nothing';
}

function journeysCell({ journeys, isSimulated }: RouteResult): Inline[] {
  return journeys.length > 0 ? [...joined(journeys), isSimulated ? ' (simulation)' : ''] : ['None'];
}

/** One for each pair of agents and kind of route, however many tools lead that way. */
function arrowsOf(routes: RouteResult[]): Arrow[] {
  const arrows = routes.flatMap(({ from, to, kind }) => (from ? { from, to, isDelegate: kind === 'delegate' } : []));
  return [...new Map(arrows.map((arrow) => [JSON.stringify(arrow), arrow])).values()];
}

export function routesSection(routes: RouteResult[], isChecked: boolean): Section {
  const columns: Record<string, (route: RouteResult) => Text> = {
    Route: routeCell,
    Passes: passesCell,
    History: historyOf,
    ...(isChecked
      ? {
          'Least history': ({ least }) => (least ? historyName(least) : NOT_MEASURED),
          Reason: ({ reason }) => reason ?? 'None recorded',
          Journeys: journeysCell,
        }
      : { Place: ({ file, line }) => code(`${file}:${line}`) }),
  };
  return section(
    'Routes between agents',
    routes.some(({ isSimulated }) => isSimulated) && paragraph(SIMULATION),
    cut(arrowsOf(routes), (arrows) => ({ kind: 'graph', arrows })),
    table(Object.keys(columns), routes, (route) => Object.values(columns).map((cellOf) => cellOf(route))),
    note(
      isChecked
        ? 'A history with a size is what arrived after a long conversation. Any other is as the source has it. The least history is the least that would still answer the receiver’s questions.'
        : 'Each history is as the source has it. A check measures it, and the least history that would still answer the receiver’s questions.',
    ),
  );
}
