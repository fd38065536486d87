import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readText, shownPath } from '../../system/files.js';
import { execute } from './execute.js';
import { parsePython } from './syntax/parse.js';
import { contains, type Statement } from './syntax/tree.js';
import { finishes, Trace } from './trace.js';
import type { Engine } from './types.js';
import { constant, either, external, unknown, type Module, type Value } from './values.js';

function kindAt(path: string): 'file' | 'folder' | undefined {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return 'folder';
    return stats.isFile() ? 'file' : undefined;
  } catch {
    return undefined;
  }
}

function declaredGlobal(body: Statement[]): Set<string> {
  const names = new Set<string>();
  finishes(() =>
    contains(body, (node) => {
      if (node.is === 'global') for (const name of node.names) names.add(name);
      return false;
    }),
  );
  return names;
}

/** The project's modules, each walked once, when it is first imported. */
export class Modules {
  /** `sys.path`, as far as the source gives it. */
  readonly folders: Set<string>;
  private readonly loaded = new Map<string, Module>();

  constructor(
    readonly root: string,
    private readonly cwd: string,
    readonly engine: Engine,
  ) {
    this.folders = new Set([root, join(root, 'src')]);
  }

  /** The module in a file, or the package in a folder that has no `__init__.py`. */
  load(path: string): Module {
    const known = this.loaded.get(path);
    if (known) return known;
    const isFolder = kindAt(path) === 'folder';
    const folder = isFolder ? path : basename(path) === '__init__.py' ? dirname(path) : undefined;
    const module = { path, file: shownPath(this.cwd, path), folder } as Module;
    const names = new Map([
      ['__file__', constant(path)],
      ['__name__', constant(basename(path, '.py'))],
    ]);
    module.scope = { names, module };
    // Listed before it is walked, so that a circular import sees what is defined so far.
    this.loaded.set(path, module);
    if (!isFolder) this.walk(module);
    return module;
  }

  private walk(module: Module): void {
    let source: string;
    try {
      source = readText(module.path);
    } catch {
      module.errorLine = 1;
      return;
    }
    const { body, errorLine } = parsePython(source);
    const trace = new Trace(this, module.scope);
    // One statement at a time, so that one which is too much work does not hide the definitions after it.
    for (const statement of body) {
      if (finishes(() => execute(trace, [statement]))) continue;
      module.errorLine ??= statement.line;
      trace.renew();
    }
    // A function that no tool calls may have assigned a `global` before a tool runs.
    const changed = declaredGlobal(body);
    for (const [name, value] of module.scope.names)
      if (changed.has(name)) module.scope.names.set(name, either([value, unknown()]));
    module.errorLine = errorLine ?? module.errorLine;
  }

  private within(folder: string, name: string): string | undefined {
    const base = join(folder, name);
    return (
      [join(base, '__init__.py'), `${base}.py`].find((path) => kindAt(path) === 'file') ??
      (kindAt(base) === 'folder' ? base : undefined)
    );
  }

  private submodule({ folder }: Module, name: string): Value | undefined {
    const path = folder && name ? this.within(folder, name) : undefined;
    return path ? { is: 'module', module: this.load(path) } : undefined;
  }

  member(module: Module, name: string): Value | undefined {
    return module.scope.names.get(name) ?? this.submodule(module, name);
  }

  /** What `import name` finds from a module. `level` is the number of dots before a relative name. */
  named(name: string, from: Module, level = 0): Value {
    const parts = name.split('.').filter(Boolean);
    let path: string | undefined;
    if (level > 0) {
      const folder = resolve(dirname(from.path), '../'.repeat(level - 1));
      path = kindAt(join(folder, '__init__.py')) ? join(folder, '__init__.py') : folder;
    } else {
      const top = parts.shift() ?? '';
      const folders = top && top !== this.engine.package ? [...this.folders, dirname(from.path)] : [];
      const found = folders
        .flatMap((folder) => this.within(folder, top) ?? [])
        .filter((each) => each !== from.path || this.folders.has(dirname(each)) || from.folder);
      // A folder of data must not hide a module of the same name.
      path = found.find((each) => each.endsWith('.py') && dirname(each) !== dirname(from.path)) ?? found[0];
      if (!path) return external(name);
    }
    return parts.reduce<Value>((of, part) => (of.is === 'module' && this.submodule(of.module, part)) || unknown(), {
      is: 'module',
      module: this.load(path),
    });
  }
}
