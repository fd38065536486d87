import { readProjectFile, shownPath } from '../../../system/files.js';
import { lineOf } from './skill.js';
import type { Written } from './types.js';

const STRINGS_AND_COMMENTS = /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*/g;
// The lines between the two are the decorator's own arguments, or further decorators.
const TOOL = /^@(?:\w+\.)*tool\b.*\n((?:(?:[ \t)@].*)?\n)*)(async\s+)?def\s+(\w+)/gm;

/** A Python file without its strings and comments. Each line keeps its number. */
export function codeOf(path: string, cwd: string): string {
  return readProjectFile(path, cwd).replace(STRINGS_AND_COMMENTS, (text) => text.replace(/[^\n]/g, ''));
}

/** The functions that a file defines under `@tool`. One under a further decorator may be made `async` by it. */
export function toolsDefinedIn(path: string, cwd: string): (Written & { isSync: boolean })[] {
  const code = codeOf(path, cwd);
  return [...code.matchAll(TOOL)].map(({ 0: whole, 1: between, 2: isAsync, 3: name, index }) => ({
    text: name!,
    file: shownPath(cwd, path),
    line: lineOf(code, index + whole.length),
    isSync: !isAsync && !/^@/m.test(between!),
  }));
}
