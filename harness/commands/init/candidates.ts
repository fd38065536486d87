import { resolve } from 'node:path';
import { tableKey } from '../../guess/columns.js';
import { NO_SDK } from '../../frameworks/index.js';
import { mayBeTransfer } from '../../guess/transfer.js';
import { firstOfEach, unique } from '../../json/lists.js';
import type { AgentSource } from '../../model/contract.js';
import type { ColumnSite, Handler, Scan, ScannedTool, Tables } from '../../model/scan.js';
import { shownPath } from '../../system/files.js';
import { routeOwners } from './routes.js';

const MOST_CANDIDATES = 5;
const MOST_DISPATCHERS = 2;
const MOST_HANDLERS = 4;
const MOST_TRANSFERS = 4;

/** Where agents hand over to each other, that is the handoff, and a ticket is one more tool. */
export const transferHandlers = ({ handlers = [], routes }: Scan): Handler[] =>
  handlers.filter(({ onlySaves, leavesWord }) => !onlySaves && !(leavesWord && routes.length > 0));

export function isTransfer(scan: Scan, name: string): boolean {
  const scanned = scan.tools.find((tool) => tool.name === name || tool.aliases?.includes(name));
  if (transferHandlers(scan).some(({ tool, aliases }) => [tool, ...(aliases ?? [])].includes(name))) return true;
  return scanned ? scanned.transfer !== undefined : mayBeTransfer(name);
}

/** Whether the tool's own code sends something out, as a handoff's callback may do to a help desk. */
export function sendsOut(scan: Scan, name: string): boolean {
  const scanned = scan.tools.find((tool) => tool.name === name || tool.aliases?.includes(name));
  return scanned?.transfer?.exits.some(({ how }) => how !== 'returned') ?? false;
}

/** A path as a contract in `specs/` writes it. */
function fromSpecs(cwd: string, file: string): string {
  const path = shownPath(resolve(cwd, 'specs'), resolve(cwd, file));
  return path.startsWith('.') ? path : `./${path}`;
}

/** The ways into the agent, the likeliest first: the one with the transfer, and then with the most tools that write. */
export function candidatesOf(scan: Scan, cwd: string): AgentSource[] {
  if (scan.root !== undefined) return [{ framework: scan.frameworks![0]!, root: fromSpecs(cwd, scan.root) }];
  const tools = scan.tools.filter(({ kind }) => kind !== 'hook');
  const named = (names: string[]): ScannedTool[] => tools.filter(({ name }) => names.includes(name));
  const exports = scan.exports ?? [];
  const hasHandler = transferHandlers(scan).length > 0 && scan.routes.length === 0;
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
  ].filter((way) => way.tools.some(({ name }) => !hasHandler || isTransfer(scan, name)));
  const scoreOf = (way: (typeof ways)[number]): number =>
    way.bonus +
    (way.tools.some(({ name }) => isTransfer(scan, name)) ? 100 : 0) +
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

/** Adds the ways in through the agent's own dispatcher. They come first unless a module exports whole tools. */
function withDispatchers(others: AgentSource[], { homeMade = [], exports = [] }: Scan, cwd: string): AgentSource[] {
  const own = homeMade.slice(0, MOST_DISPATCHERS).map(({ tools, dispatch, signature }): AgentSource => ({
    framework: NO_SDK,
    module: fromSpecs(cwd, dispatch.file),
    dispatch: dispatch.name,
    signature,
    tools: tools.file === dispatch.file ? tools.name : `${fromSpecs(cwd, tools.file)}#${tools.name}`,
  }));
  const hasNoSdk = others.every(({ framework }) => framework === NO_SDK);
  const rest = others.filter((other) => !own.some(({ dispatch }) => dispatch === other.export));
  const exportsTools = exports.some(({ name }) => !own.some(({ dispatch }) => dispatch === name));
  return hasNoSdk && !exportsTools ? [...own, ...rest] : [...rest, ...own];
}

/** The longest exported list of home-made tools that has a transfer. Each entry brings its own handler. */
function registryOf(scan: Scan, cwd: string): AgentSource[] {
  return (scan.exports ?? [])
    .filter(({ signature, tools }) => signature && tools.some((name) => isTransfer(scan, name)))
    .sort((a, b) => b.tools.length - a.tools.length)
    .slice(0, 1)
    .map(({ file, name, signature }) => ({ framework: NO_SDK, module: fromSpecs(cwd, file), tools: name, signature }));
}

const isBeside = ({ onlySaves, file, label }: Handler, transfer: Pick<Handler, 'file' | 'label'>): boolean =>
  onlySaves === true && file === transfer.file && label.split('.')[0] === transfer.label.split('.')[0];

/** The same way in, after the tools that save to a database: those beside the transfer, or that write a table that it uses. */
export function withTableSavers(agent: AgentSource, { handlers = [], tools }: Scan, cwd: string): AgentSource {
  const [tool, label] = Object.entries(agent.handlers ?? {}).at(-1) ?? [];
  const transfer = handlers.find(
    (each) => each.tool === tool && each.label === label && fromSpecs(cwd, each.file) === agent.module,
  );
  if (!transfer) return agent;
  const tablesOf = ({ tool: name }: Handler): Tables | undefined =>
    tools.find((each) => each.name === name || each.aliases?.includes(name))?.tables;
  const used = Object.values(tablesOf(transfer) ?? {}).flatMap((sites: ColumnSite[]) =>
    sites.map(({ table }) => tableKey(table)),
  );
  const savers = handlers.filter((other) => {
    const written = tablesOf(other)?.writes.filter(({ isFixed }) => !isFixed) ?? [];
    const isShared = other.onlySaves && written.some(({ table }) => used.includes(tableKey(table)));
    return isShared || (written.length > 0 && isBeside(other, transfer));
  });
  const entries = firstOfEach(savers, (saver) => saver.tool)
    .slice(0, MOST_HANDLERS)
    .map((saver) => [
      saver.tool,
      saver.file === transfer.file ? saver.label : `${fromSpecs(cwd, saver.file)}#${saver.label}`,
    ]);
  return { ...agent, handlers: { ...Object.fromEntries(entries), ...agent.handlers } };
}

/** Enters a transfer's handler, after those of the tools in its file that save something for it. */
function entering(handler: Handler, { handlers = [], tools }: Scan, cwd: string): AgentSource {
  const collects = tools.some(({ name, transfer }) => name === handler.tool && transfer?.carries.length);
  const savers = handlers.filter(
    (other) =>
      collects &&
      isBeside(other, handler) &&
      tools.some(({ name, writes }) => name === other.tool && writes.some(({ isFixed }) => !isFixed)),
  );
  const entries = [...savers.slice(0, MOST_HANDLERS), handler].map(({ tool, label }) => [tool, label]);
  return { framework: NO_SDK, module: fromSpecs(cwd, handler.file), handlers: Object.fromEntries(entries) };
}

/**
 * The ways in, grouped by the transfer that they lead to. The agent's own SDK or dispatcher comes before a handler, but
 * with no session to follow it adds little, so then only the likeliest is tried.
 */
export function waysIn(scan: Scan, cwd: string): AgentSource[][] {
  const handlers = transferHandlers(scan);
  // With no SDK to catch the tools as they are made, only an export that is or returns them will do.
  const holdsTools = ({ framework, module, export: name }: AgentSource): boolean =>
    framework !== NO_SDK ||
    handlers.length === 0 ||
    (name ? /tool/i.test(name) : (scan.exports ?? []).some(({ file }) => fromSpecs(cwd, file) === module));
  const whole = withDispatchers(candidatesOf(scan, cwd).filter(holdsTools), scan, cwd);
  const hasSession = scan.routes.length > 0 || scan.tools.some(({ writes }) => writes.length > 0);
  const [first = [], ...others] = unique(handlers.map(({ tool }) => tool))
    .slice(0, MOST_TRANSFERS)
    .map((name) =>
      handlers
        .filter(({ tool }) => tool === name)
        .slice(0, MOST_HANDLERS)
        .map((handler) => entering(handler, scan, cwd)),
    );
  const count = first.length === 0 ? Infinity : hasSession ? 2 : 1;
  const isDefined =
    (handlers[0]?.kind === 'tool' && !handlers[0].isPositional) || scan.routes.length > 0 || first.length === 0;
  const registry = registryOf(scan, cwd);
  return isDefined
    ? [[...registry, ...whole.slice(0, count), ...first], ...others, whole.slice(count)]
    : [first, ...others, [...registry, ...whole]];
}
