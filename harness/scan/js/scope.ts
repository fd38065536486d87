import type { ts } from 'ts-morph';
import type { Run } from './machine.js';
import type { ClassValue, ObjectValue, Value } from './values.js';

export interface Binding {
  value: Value;
  scope: Scope;
  type?: ts.TypeNode;
  isParameter?: boolean;
  /** An import, which is followed on first use so that unrelated files are never read. */
  link?: () => Value;
}

export interface Scope {
  bindings: Map<string, Binding>;
  parent?: Scope;
  run: Run;
  /** The variables that its file assigns after their declaration. */
  reassigned?: Set<string>;
  /** The function whose body this is, or is inside. Absent at the top of a module. */
  owner?: ts.Node;
  self?: Value;
  /** The class whose member is running, for `super`. */
  home?: ClassValue;
}

export interface Module {
  file: ts.SourceFile;
  scope: Scope;
  exports: Map<string, () => Value>;
  /** The specifiers of `export * from`. */
  stars: string[];
  /** CommonJS's `module`. */
  commonJs: ObjectValue;
}

export function childScope(parent: Scope, run: Run): Scope {
  const { reassigned, owner, self, home } = parent;
  return { bindings: new Map(), parent, run, reassigned, owner, self, home };
}

export function findBinding(scope: Scope, name: string): Binding | undefined {
  for (let current: Scope | undefined = scope; current; current = current.parent) {
    const binding = current.bindings.get(name);
    if (binding) return binding;
  }
  return undefined;
}

export function declare(scope: Scope, name: string, value: Value, type?: ts.TypeNode): void {
  scope.bindings.set(name, { value, scope, type });
}

export function valueOf(binding: Binding): Value {
  const { link } = binding;
  if (link) {
    // The link is removed before it is followed, so that a cycle of re-exports ends.
    binding.link = undefined;
    binding.value = link();
    // In a cycle of imports the other module may not have got that far yet.
    if (binding.value.kind === 'unknown') binding.link = link;
  }
  return binding.value;
}
