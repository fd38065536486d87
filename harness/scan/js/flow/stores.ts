import { ts } from '#ts-morph';
import type { Machine } from '../machine.js';
import { valueOf } from '../scope.js';
import type { Value } from '../values.js';
import { optionsOf, stringOf } from '../values.js';
import { declarationOf } from './variables.js';

/** The name of the module's own list, map or record that an expression is. A package's queue has an `add` too. */
export function collectionAt(machine: Machine, node: ts.Expression): string | undefined {
  if (!ts.isIdentifier(node) || declarationOf(node)) return undefined;
  const binding = machine.modules.get(node.getSourceFile())?.scope.bindings.get(node.text);
  const isCollection = (value: Value): boolean => value.kind === 'list' || (value.kind === 'object' && !value.class);
  return binding && optionsOf(valueOf(binding)).every(isCollection) ? node.text : undefined;
}

/** As much of the end of a path as the source spells. */
export function pathOf(value: Value): string | undefined {
  if (value.kind === 'union') return value.options.map(pathOf).find(Boolean);
  if (value.kind !== 'external' || !/^(node:)?path$/.test(value.from)) return stringOf(value);
  const parts = value.madeFrom?.map(pathOf) ?? [];
  return parts.slice(parts.lastIndexOf(undefined) + 1).join('/') || undefined;
}
