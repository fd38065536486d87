import { readText, shownPath } from '../../../value/files.js';
import { parsePython } from './syntax/parse.js';
import { contains, dotted, type Definition, type Expression } from './syntax/tree.js';
import type { PythonTool } from './types.js';

/** The tools that the files at `paths` offer, with the memory that each reads and writes. */
export function readPythonTools(paths: string[], root: string, cwd: string): PythonTool[] {
  const definitionsIn = (path: string) => parsePython(readText(path)).body.filter((each) => each.is === 'def');
  return paths.flatMap((path) => {
    const file = shownPath(cwd, path);
    const known = definitionsIn(path);
    for (const each of parsePython(readText(path)).body) {
      if (each.is !== 'from') continue;
      try {
        known.push(...definitionsIn(`${root}/${each.module.replaceAll('.', '/')}.py`));
      } catch {
        // Not a module of the project.
      }
    }
    return definitionsIn(path)
      .filter(({ decorators }) => decorators.some((each) => /(^|\.)tool$/.test(dotted(each))))
      .map(({ definition, line }) => {
        const tool: PythonTool = {
          name: definition.name,
          file,
          line,
          path,
          description: '',
          arguments: [],
          writes: [],
          reads: [],
          escapes: [],
        };
        const visit = ({ body }: Definition, given: Map<string, Expression | undefined>, at?: number): boolean =>
          contains(body, (node) => {
            if (node.is !== 'call') return false;
            const name = dotted(node.callee);
            const first = node.arguments[0]?.value;
            const named = first?.is === 'name' ? given.get(first.name) : first;
            const site = {
              file,
              line: at ?? node.line,
              key: named?.is === 'constant' ? String(named.value) : null,
              arms: [],
            };
            if (name.endsWith('memory.set')) tool.writes.push(site);
            if (name.endsWith('memory.get')) tool.reads.push(site);
            const wrapper = known.find((each) => each.definition.name === name)?.definition;
            if (wrapper && !at)
              visit(
                wrapper,
                new Map(wrapper.parameters.map((each, index) => [each.name, node.arguments[index]?.value])),
                node.line,
              );
            return false;
          });
        visit(definition, new Map());
        return tool;
      });
  });
}
