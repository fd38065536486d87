import { resolve } from 'node:path';
import { NO_SDK } from '../../frameworks/index.js';
import { mayBeTransfer } from '../../guess/transfer.js';
import { unique } from '../../json/lists.js';
import type { AgentSource } from '../../model/contract.js';
import type { Scan, ScannedTool } from '../../model/scan.js';
import { shownPath } from '../../system/files.js';
import { routeOwners } from './routes.js';

const MOST_CANDIDATES = 5;

export function isTransfer(scan: Scan, name: string): boolean {
  const scanned = scan.tools.find((tool) => tool.name === name || tool.aliases?.includes(name));
  return scanned ? scanned.transfer !== undefined : mayBeTransfer(name);
}

/** Whether the tool's own code sends something out, as a handoff's callback may do to a help desk. */
export function sendsOut(scan: Scan, name: string): boolean {
  const scanned = scan.tools.find((tool) => tool.name === name || tool.aliases?.includes(name));
  return scanned?.transfer?.exits.some(({ how }) => how !== 'returned') ?? false;
}

/** A path as a contract in `specs/` writes it. */
export function fromSpecs(cwd: string, file: string): string {
  const path = shownPath(resolve(cwd, 'specs'), resolve(cwd, file));
  return path.startsWith('.') ? path : `./${path}`;
}

/** The ways into the agent, the likeliest first: the one with the transfer, and then with the most tools that write. */
export function candidatesOf(scan: Scan, cwd: string): AgentSource[] {
  if (scan.root !== undefined) return [{ framework: scan.frameworks![0]!, root: fromSpecs(cwd, scan.root) }];
  const tools = scan.tools.filter(({ kind }) => kind !== 'hook');
  const named = (names: string[]): ScannedTool[] => tools.filter(({ name }) => names.includes(name));
  const exports = scan.exports ?? [];
  const ways = [
    ...unique(exports.map(({ file }) => file)).map((file) => {
      const values = exports.filter(
        (entry) => entry.file === file && (entry.kind === 'tool' || entry.kind === 'value'),
      );
      return { file, name: undefined, bonus: 0.2, tools: named(values.flatMap((entry) => entry.tools)) };
    }),
    ...exports
      .filter(({ kind }) => kind === 'function')
      .map(({ file, name, tools: names }) => ({ file, name, bonus: 0.1, tools: named(names) })),
    // An agent that is built in an entry function exports no tool.
    ...unique(tools.flatMap(({ file, entries = [] }) => [file, ...entries])).map((file) => {
      const reached = tools.filter((tool) => tool.file === file || tool.entries?.includes(file));
      return { file, name: undefined, bonus: exports.length > 0 ? -1000 : 0, tools: reached };
    }),
  ].filter((way) => way.tools.length > 0);
  const scoreOf = (way: (typeof ways)[number]): number =>
    way.bonus +
    (way.tools.some(({ transfer }) => transfer) ? 100 : 0) +
    way.tools.reduce((sum, { writes }) => sum + (writes.length > 0 ? 2 : 0.5), 0);
  const sources = ways
    .sort((a, b) => scoreOf(b) - scoreOf(a))
    .map(({ file, name, tools: own }): AgentSource => {
      const framework = own.find((tool) => (tool.framework ?? NO_SDK) !== NO_SDK)?.framework ?? NO_SDK;
      return { framework, module: fromSpecs(cwd, file), ...(name && { export: name }) };
    });
  const owners = routeOwners(scan, cwd).map(({ framework, file, name }): AgentSource => {
    return { framework, module: fromSpecs(cwd, file), ...(name && { export: name }) };
  });
  // With no transfer to a person, the handoff is a route, which a module of tools alone does not have.
  const ordered = tools.some(({ transfer }) => transfer) ? [...sources, ...owners] : [...owners, ...sources];
  return unique(ordered.map((source) => JSON.stringify(source)))
    .slice(0, MOST_CANDIDATES)
    .map((text) => JSON.parse(text) as AgentSource);
}
