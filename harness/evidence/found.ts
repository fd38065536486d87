import { resolve } from 'node:path';
import { unique } from '../json/lists.js';
import type { Spec } from '../model/contract.js';
import type { Handler, Scan } from '../model/scan.js';
import { handlersOf } from '../notation/reference.js';
import { scanSource } from '../scan/js/request.js';
import { shownPath } from '../system/files.js';

/** The scan of a contract's whole project. A handler's schema, and the code that acts on its call, may be in any file. */
export function scanOfProject({ root }: Spec, cwd: string): Promise<Scan> {
  return scanSource({ cwd, dir: root });
}

/** A contract that has stand-ins, with what the source shows of its tools' handlers. */
export function withFound(spec: Spec, { handlers = [] }: Scan, cwd: string): Spec {
  const named = handlersOf(spec.agent);
  const isEntered = ({ tool, file, label }: Handler): boolean =>
    named.some(
      (own) => own.tool === tool && own.label === label && shownPath(cwd, resolve(spec.dir, own.module)) === file,
    );
  // A dispatcher that the contract names runs the branches in it, which then follow nothing.
  const nearness = (handler: Handler): number =>
    isEntered(handler) ? -1 : spec.agent.dispatch ? handler.followers.length : 0;
  const nearest = new Map(
    handlers
      .toSorted((a, b) => nearness(a) - nearness(b))
      .reverse()
      .flatMap((handler) => [handler.tool, ...(handler.aliases ?? [])].map((name) => [name, handler] as const)),
  );
  const placed = <T extends { file: string }>(all: T[]): T[] =>
    all.map((each) => ({ ...each, file: resolve(cwd, each.file) }));
  const found = [...nearest].map(([name, { tool, schema, isInferred, followers, file, line }]) => {
    const isAlone = handlers.filter((other) => other.tool === tool).length === 1;
    return [name, { schema, isInferred, followers: placed(followers), file, line, isAlone }];
  });
  const transfers = unique(spec.handoff.tools.flatMap((tool) => nearest.get(tool) ?? []));
  return { ...spec, found: Object.fromEntries(found), links: placed(transfers.flatMap(({ links }) => links)) };
}
