import type { LiveTool } from '../../model/framework.js';
import { findExported } from './exports.js';

/** A tool, as one agent offers it. */
export interface Offer {
  agent?: string;
  /** The same for two agents that share one tool. */
  identity: unknown;
  tool: LiveTool;
}

/** A plain name means the first tool that has it. `agent.tool` picks one, and is listed if it is the only way or a journey uses it. */
export function named(offers: Offer[], called: string[]): LiveTool[] {
  const tools = new Map<string, LiveTool>();
  for (const { agent, identity, tool } of offers) {
    const namesakes = offers.filter((other) => other.tool.name === tool.name);
    const [first] = namesakes as [Offer];
    // A tool that agents share is on offer if any of them offers it.
    const shared = namesakes.filter((other) => other.agent !== undefined && other.identity === first.identity);
    const isOpen = async (): Promise<boolean> => {
      for (const other of shared) if (await other.tool.isOpen()) return true;
      return false;
    };
    if (!tools.has(tool.name)) tools.set(tool.name, shared.length > 1 ? { ...tool, isOpen } : tool);
    const name = `${agent}.${tool.name}`;
    if (agent && (identity !== first.identity || called.includes(name)) && !tools.has(name))
      tools.set(name, { ...tool, name });
  }
  return [...tools.values()];
}

/** The named tools, as a list that gains what `look` adds to the offers after each call. */
export function growing(offers: Offer[], called: string[], look: () => Promise<void>): LiveTool[] {
  const tools: LiveTool[] = [];
  const add = (): void => {
    for (const tool of named(offers, called).filter(({ name }) => !tools.some((known) => known.name === name))) {
      const call: LiveTool['call'] = async (args) => {
        const [result, count] = [await tool.call(args), offers.length];
        await look();
        if (offers.length > count) add();
        return result;
      };
      tools.push({ ...tool, call });
    }
  };
  add();
  return tools;
}

/** The exported tools by name. A key in a map is what a model sees, so it wins over the name of an export. */
export function exportedTools<T extends object>(
  exported: unknown,
  isTool: (value: object) => boolean,
  isAgent: (value: object) => boolean,
): [name: string, tool: T][] {
  const toolsIn = (map: object): [string, T][] =>
    Object.entries(map).filter(([, value]) => typeof value === 'object' && value !== null && isTool(value));
  const isMap = (value: object): boolean => value !== exported && !Array.isArray(value) && toolsIn(value).length > 0;
  const find = (matches: (value: object) => boolean): [string, T][] =>
    findExported<T>(exported, (value) => isAgent(value) || matches(value)).filter(([, value]) => !isAgent(value));
  const mapped = find(isMap).flatMap(([, map]) => toolsIn(map));
  const loose = find(isTool).filter(([, tool]) => !mapped.some(([, other]) => other === tool));
  return [
    ...mapped,
    ...loose.map(([key, tool]): [string, T] => {
      const { id, name } = tool as { id?: string; name?: string };
      return [/^(\d*|default)$/.test(key) ? (id ?? name ?? (key || 'default')) : key, tool];
    }),
  ];
}
