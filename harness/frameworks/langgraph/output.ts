/** Reads what a node or a `ToolNode` returned. */
import { isDeepStrictEqual } from 'node:util';
import { listOf } from '../../json/lists.js';
import { isCommand, PARENT, type Command, type Table, type Target, type Update } from './sdk.js';

export const partsOf = (output: unknown): unknown[] =>
  Array.isArray(output) && output.some(isCommand) ? output : [output];

export const updateIn = (output: unknown): Update =>
  partsOf(output).flatMap((part) => (isCommand(part) ? part._updateAsTuples() : Object.entries(part ?? {})));

export const gotoIn = (output: unknown): Target[] =>
  partsOf(output)
    .flatMap((part) => (isCommand(part) ? listOf(part.goto as string | Target) : []))
    .map((target) => (typeof target === 'string' ? { node: target } : target));

/** The command for the parent graph, as the parent's own. The SDK drops whatever was returned beside it. */
export function forParent(output: unknown): Command | undefined {
  const command = partsOf(output).find((part) => isCommand(part) && part.graph === PARENT);
  if (!command) return undefined;
  return Object.assign(Object.create(Object.getPrototypeOf(command)) as Command, command, { graph: undefined });
}

/** A value that is both written and sent is one fact, so a probe that alters the write alters the `Send` too. */
export function linked({ node, args }: Target, written: Update, latest: (key: string) => unknown): Target {
  if (Object(args).constructor !== Object || args === undefined || args === null) return { node, args };
  // A reducer may have added the value to a longer list, which was not sent.
  const isWhole = (key: string, value: unknown): boolean =>
    !Array.isArray(value) || value.length === Object(latest(key)).length;
  const both = written.filter(
    ([key, value]) => key !== 'messages' && isWhole(key, value) && isDeepStrictEqual((args as Table)[key], value),
  );
  return { node, args: { ...args, ...Object.fromEntries(both.map(([key]) => [key, latest(key)])) } };
}
