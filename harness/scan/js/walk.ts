import type { ts } from 'ts-morph';
import { valueOfField } from './describe/schema.js';
import { methodsOf } from './interpret/classes.js';
import { construct } from './interpret/construct.js';
import { invoke } from './interpret/invoke.js';
import { loadModule } from './interpret/modules.js';
import { executeAll } from './interpret/statements.js';
import type { Access, Machine } from './machine.js';
import { createRun, within } from './machine.js';
import { childScope } from './scope.js';
import { functionName } from './source/syntax.js';
import { isRoot } from './state/record.js';
import { fromShape, rootState } from './state/roots.js';
import { readWhole } from './state/whole.js';
import { patch } from './state/writes.js';
import type { Definition } from './tools/definitions.js';
import { declaredFields, noteFunction } from './tools/definitions.js';
import { matchEndpoints } from './tools/endpoints.js';
import { findGates } from './tools/gates.js';
import { matchManifest } from './tools/manifest.js';
import type { ClassValue, Closure, Value } from './values.js';
import { optionsOf, UNKNOWN } from './values.js';

/** Walks the top of each scanned file, then each tool, then each function that none of those called. */
export function walkProject(machine: Machine): void {
  for (const file of machine.sources.scanned) loadModule(machine, file);
  const visited = new Set<ts.Node>();
  const waiting = new Set<ClassValue>();
  let definitions = 0;
  let functions = 0;
  const drain = (): void => {
    while (definitions < machine.definitions.length || functions < machine.pending.length) {
      if (definitions < machine.definitions.length) {
        walkDefinition(machine, machine.definitions[definitions++]!);
        continue;
      }
      const next = machine.pending[functions++]!;
      if (visited.has(next.node) || machine.called.has(next.node)) continue;
      // A class waits for the functions that may construct it, which show what its methods work on.
      if (next.kind === 'class' && !waiting.has(next)) {
        waiting.add(next);
        machine.pending.push(next);
        continue;
      }
      visited.add(next.node);
      if (machine.sources.scanned.has(next.node.getSourceFile())) walkUncalled(machine, next);
    }
  };
  // Tools go first where they can, since they show which types are the session.
  matchManifest(machine, false);
  drain();
  matchManifest(machine, true);
  drain();
  matchEndpoints(machine);
  drain();
}

function walkDefinition(machine: Machine, definition: Definition): void {
  const { body, parameters, node, role } = definition;
  // A definition's own run does not count as a caller of its functions, so they are marked here.
  if (Array.isArray(body)) for (const closure of body) machine.called.add(closure.node);
  const run = {
    ...createRun(role === 'reader' ? 'outside' : 'tool', node),
    parent: definition.foundIn,
    builders: definition.builders,
  };
  definition.run = within(machine, run, () => {
    if (!Array.isArray(body)) {
      executeAll(machine, body.statements, childScope(body.scope, machine.run));
      return;
    }
    for (const closure of body) {
      const args = parameters.map((shape, index) => fromShape(shape, closure.node.parameters[index]));
      if (role === 'tool') args[0] = asArguments(machine, definition, args[0] ?? UNKNOWN);
      const result = invoke(machine, closure, { node, args, inexact: true, inline: true });
      if (role === 'node') applyUpdate(machine, result, closure.node);
      else {
        readWhole(machine, result, closure.node);
        machine.run.departures.push({ how: 'returned', node: closure.node, value: result });
      }
    }
  });
  definition.gates = findGates(machine, definition);
  if (role === 'tool' || role === 'handoff') confirmRoots(machine, definition.run.accesses);
}

/** An argument that is an enum may be used as a key. */
function asArguments(machine: Machine, definition: Definition, first: Value): Value {
  const enums = declaredFields(machine, definition)?.filter(({ values }) => values) ?? [];
  const values = new Map(enums.map((field) => [field.name, valueOfField(field)]));
  if (first.kind === 'carrier') return { ...first, isArguments: true, values };
  return first.kind === 'unknown' && values.size > 0
    ? { kind: 'carrier', members: {}, isArguments: true, values }
    : first;
}

/** A guessed root is the session if a tool writes to it under a key that the source at least begins to spell. */
function confirmRoots(machine: Machine, accesses: Access[]): void {
  for (const { kind, key, prefix, root } of accesses) {
    if (kind === 'write' && (key !== null || prefix))
      for (const label of root.guess ?? []) machine.confirmed.add(label);
  }
}

/** What a graph node returns is written. A node that returns its whole snapshot also keeps what it assigned to it. */
function applyUpdate(machine: Machine, result: Value, node: ts.Node): void {
  for (const option of optionsOf(result)) {
    // An SDK's object, such as a command, has had its update noted when it was built.
    if ((option.kind === 'external' && option.framework) || option.kind === 'list') continue;
    patch(machine, rootState(), option, node, 'update');
    const parts = option.kind === 'object' ? option.spreads : [option];
    if (!parts.some((part) => part.kind === 'state' && isRoot(part))) continue;
    for (const access of machine.run.accesses) if (access.kind === 'discarded') access.kind = 'write';
  }
}

function walkUncalled(machine: Machine, value: Closure | ClassValue): void {
  const call = { node: value.node, args: [], inexact: true };
  const run = within(machine, createRun('outside', value.node), () => {
    if (value.kind === 'function') {
      invoke(machine, value, call);
      return;
    }
    for (const method of methodsOf(value, machine.instances.get(value.node) ?? construct(machine, value, call))) {
      noteFunction(machine, functionName(method.node), method);
      machine.pending.push(method);
    }
  });
  machine.runs.push(run);
}
