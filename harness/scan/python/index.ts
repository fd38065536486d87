import { resolve } from 'node:path';
import { CannotCheck } from '../../model/error.js';
import type { ScannedArgument } from '../../model/scan.js';
import { readProjectFile } from '../../system/files.js';
import { argumentsOf } from './arguments.js';
import { call } from './calls.js';
import { Modules } from './modules.js';
import { finishes, Trace } from './trace.js';
import type { Engine, PythonTool } from './types.js';
import { constant, either, optionsOf, unknown, type Closure, type Entry, type Value } from './values.js';

type Offered = Closure & Required<Pick<Closure, 'tool'>>;

/** The tools that the files at `paths` offer, with the memory that each reads and writes. None of the code is run. */
export function readPythonTools(paths: string[], root: string, cwd: string, engine: Engine): PythonTool[] {
  const modules = new Modules(resolve(cwd, root), cwd, engine);
  const offered = paths
    .map((path) => resolve(cwd, path))
    .flatMap((path) => toolsIn(modules, path, cwd).map((tool) => ({ path, tool })));
  // A tool may see what any other left in module state, so all are walked once before any is recorded.
  for (const { path, tool } of offered) walk(modules, tool, path);
  return offered.map(({ path, tool }) => walk(modules, tool, path));
}

function toolsIn(modules: Modules, path: string, cwd: string): Offered[] {
  const source = readProjectFile(path, cwd);
  const module = modules.load(path);
  const values = [...module.scope.names.values()].flatMap(optionsOf);
  const found = values.filter((value): value is Offered => value.is === 'function' && value.tool !== undefined);
  const tools = [...new Map(found.map((tool) => [tool.tool.source.definition.name, tool])).values()];
  const written = source.match(/^[ \t]*@(\w+\.)*tool\b/gm)?.length ?? 0;
  // An escape is reported for a tool, so it cannot be used to report a tool that was not found.
  if (module.errorLine !== undefined && tools.length < Math.max(written, 1))
    throw new CannotCheck(
      'project-unreadable',
      `${module.file}:${module.errorLine} cannot be read as Python, so its tools are not known. Check it with \`python -m py_compile ${module.file}\`.`,
    );
  return tools;
}

function walk(modules: Modules, offered: Offered, path: string): PythonTool {
  const { description, source } = offered.tool;
  const { definition, scope, defaults } = source;
  const { name, line } = definition;
  const { file } = scope.module;
  const trace = new Trace(modules, scope, definition);
  let asked: ScannedArgument[] = [];
  const isWhole = finishes(() => {
    asked = argumentsOf(trace, source, offered.definition !== definition);
    const named = asked.map(({ name, values }): Entry => {
      const said = values?.map((value): Value => ({ is: 'constant', value, isSaid: true }));
      const fallback = defaults.get(name);
      return { key: constant(name), value: said ? either([...said, ...(fallback ? [fallback] : [])]) : unknown() };
    });
    call(trace, offered, { positional: [], named: [...named, { key: constant('context'), value: { is: 'context' } }] });
  });
  trace.isSilent = false;
  if (!isWhole) trace.escape({ file, line });
  for (const module of [modules.load(path), scope.module])
    if (module.errorLine !== undefined) trace.escape({ file: module.file, line: module.errorLine });
  const { writes, reads, escapes } = trace;
  return { name, file, line, path, description, arguments: asked, writes, reads, escapes };
}
