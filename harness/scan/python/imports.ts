import { bind } from './assign.js';
import { itemsOf } from './collections.js';
import { attributeOf } from './members.js';
import type { Statement } from './syntax/tree.js';
import type { Trace } from './trace.js';
import { textOf, type Module } from './values.js';

function exportedNames({ scope: { names } }: Module): string[] {
  const listed = names.get('__all__');
  const texts = listed ? itemsOf(listed).map(({ value }) => textOf(value)) : [undefined];
  const open = texts.includes(undefined) ? [...names.keys()].filter((name) => !name.startsWith('_')) : [];
  return [...texts.filter((text) => text !== undefined), ...open];
}

export function executeImport(trace: Trace, statement: Statement & { is: 'import' | 'from' }): void {
  const { modules, scope } = trace;
  if (statement.is === 'import') {
    const [top = ''] = statement.module.split('.');
    const whole = modules.named(statement.module, scope.module);
    return bind(trace, statement.alias ?? top, statement.alias ? whole : modules.named(top, scope.module));
  }
  const source = modules.named(statement.module, scope.module, statement.level);
  for (const { name, alias } of statement.names) {
    if (name !== '*') bind(trace, alias, attributeOf(trace, source, name));
    else if (source.is === 'module')
      for (const each of exportedNames(source.module)) bind(trace, each, attributeOf(trace, source, each));
  }
}
