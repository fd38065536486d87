import type { ts } from 'ts-morph';
import type { Route } from '../../../model/route.js';
import type { Place } from '../../../model/scan.js';
import type { Machine } from '../machine.js';
import { RouteSource } from './source.js';

/** The routes of every SDK. One that was walked several times is listed once. */
export function findRoutes(machine: Machine, placeOf: (node: ts.Node) => Place): Route[] {
  const found = machine.frameworks.flatMap((framework) => {
    const notes = machine.notes.filter((note) => note.framework === framework);
    return framework.routes?.read(new RouteSource(machine, notes, framework.routes.makers)) ?? [];
  });
  const routes = new Map<string, Route>();
  for (const { from, to, node, tool, history, ...rest } of found) {
    if (!from || !to || !machine.sources.scanned.has(node.getSourceFile())) continue;
    const route = { from, to, ...placeOf(node), ...(tool && { tool }), ...(history && { history }), ...rest };
    const key = JSON.stringify([from, to, tool, history, route.file]);
    if (!routes.has(key)) routes.set(key, route);
  }
  return [...routes.values()];
}
