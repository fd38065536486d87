import type { ts } from 'ts-morph';
import type { Machine } from '../machine.js';
import type { ToolCode } from './code.js';

/** How a value holds the thing that is followed. */
export interface Held {
  /** The keys that lead to it. With none, the value is the thing, or is made from it. */
  path: string[];
  /** The calls that it went in through, and will be returned to. */
  calls: { call: ts.CallExpression; callee: ts.Node }[];
  /** The last key is still that of the tool's own arguments. */
  inArguments?: boolean;
  inSentence?: boolean;
  /** The object literal that it was last put in. */
  holder?: ts.ObjectLiteralExpression;
}

/**
 * Where a value ends up, other than in a log: with the model, in a module's collection or a file, or anywhere else.
 * A use that is not understood counts as `used`.
 */
export type End = 'echoed' | 'kept' | 'used';

/** What following one value has found. */
export interface Trail {
  machine: Machine;
  code: ToolCode;
  ends: Set<End>;
  /** Each expression that holds it, with the ways in which it does. */
  visited: Map<ts.Node, Set<string>>;
  /** The names that code takes out of the arguments. */
  taken: Set<string>;
}

export function createTrail(machine: Machine, code: ToolCode): Trail {
  return { machine, code, ends: new Set(), visited: new Map(), taken: new Set() };
}

/** The same thing, in a value that was computed from it. */
export function derived({ calls, inSentence }: Held): Held {
  return { path: [], calls, inSentence };
}
