import { resolve } from 'node:path';
import { frameworkScans } from '../../frameworks/index.js';
import { unique } from '../../json/lists.js';
import type { Contract, Script } from '../../model/contract.js';
import type { Route } from '../../model/route.js';
import type { Runner, ToolInfo } from '../../model/run.js';
import type { Scan } from '../../model/scan.js';
import { readText } from '../../system/files.js';

const DECLARATION = /^(export\s+)?(default\s+)?(?:async\s+)?(function|const|let|var|class)\b\s*([\w$]*)(.*)/gm;
const GIVEN_A_FUNCTION = /^[^=]*=\s*(async\b|function\b|\(|[\w$]+\s*=>)/;

/** A route that a journey can take by calling a tool. */
export type CalledRoute = Pick<Route, 'to'> & { tool: string };

/** The routes in the source, first those of an agent that the conversation can begin with. */
function fromTheFront({ routes, root }: Scan): Route[] {
  if (root !== undefined) return [];
  const countOf = (end: 'from' | 'to', agent: string): number => routes.filter((route) => route[end] === agent).length;
  // Specialists often hand back, so the first agent may be a receiver too. It is then the one with the most routes.
  const rankOf = ({ from }: Route): number => (countOf('to', from) === 0 ? routes.length : 0) + countOf('from', from);
  return routes.filter(({ tool }) => tool !== undefined).toSorted((a, b) => rankOf(b) - rankOf(a));
}

/** The routes among the tools that an agent was seen to have, or else all that the source names. */
export function routesOf(scan: Scan, tools?: ToolInfo[]): CalledRoute[] {
  const written = fromTheFront(scan).map(({ tool, to }) => ({ tool: tool!, to }));
  if (!tools) return written;
  const built = tools.flatMap(({ name, handsTo }) => (handsTo === undefined ? [] : [{ tool: name, to: handsTo }]));
  const all = [...written.filter(({ tool }) => tools.some(({ name }) => name === tool)), ...built];
  return all.filter(({ tool }, at) => all.findIndex((route) => route.tool === tool) === at);
}

export function handoffBy({ tool, to }: CalledRoute): Contract['handoff'] {
  return { tool, to, package: { receiver: true } };
}

/** Where the agents that have routes are made: the module, and the exported function that builds them, if any. */
export function routeOwners(scan: Scan, cwd: string): { framework: string; file: string; name?: string }[] {
  const routes = fromTheFront(scan);
  return unique(routes.map(({ file }) => file)).flatMap((file) => {
    const source = readText(resolve(cwd, file));
    const isImported = (name: string): boolean => [`'${name}`, `"${name}`].some((start) => source.includes(start));
    const framework = frameworkScans.find(({ packages }) => packages.some(isImported))?.name;
    if (!framework) return [];
    const { line } = routes.find((route) => route.file === file)!;
    const [, isExported, isDefault, kind, name, rest = ''] =
      [...source.split('\n').slice(0, line).join('\n').matchAll(DECLARATION)].at(-1) ?? [];
    const isBuilder = isExported && (kind === 'function' || GIVEN_A_FUNCTION.test(rest));
    return [{ framework, file, ...(isBuilder && { name: isDefault ? 'default' : name }) }];
  });
}

/** The script without the calls that only another agent could make, such as those of the receiver's own tools. */
export async function leadingTo(tool: string, script: Script, runner: Runner): Promise<Script> {
  const isInTurn = async (steps: Script['steps']): Promise<boolean> => {
    const { failure, skipped } = await runner.run({ ...script, steps: [...steps, { tool }], skipsClosed: true });
    return !skipped && !failure?.isOutOfTurn;
  };
  if (!(await isInTurn([]))) return script;
  let steps: Script['steps'] = [];
  for (const step of script.steps) if (await isInTurn([...steps, step])) steps = [...steps, step];
  return { ...script, steps };
}
