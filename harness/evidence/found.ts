import { resolve } from 'node:path';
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
    named.some((own) => own.tool === tool && own.label === label && shownPath(cwd, resolve(spec.dir, own.module)) === file);
  // A dispatcher that the contract names runs the branches in it, which then follow nothing.
  const nearness = (handler: Handler): number => (isEntered(handler) ? -1 : spec.agent.dispatch ? handler.followers.length : 0);
  const entries = handlers
    .toSorted((a, b) => nearness(a) - nearness(b))
    .reverse()
    .flatMap(({ tool, aliases = [], schema, followers, file, line }) => {
      const placed = followers.map((follower) => ({ ...follower, file: resolve(cwd, follower.file) }));
      return [tool, ...aliases].map((name) => [name, { schema, followers: placed, file, line }] as const);
    });
  return { ...spec, found: Object.fromEntries(entries) };
}
