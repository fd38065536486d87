import { join } from 'node:path';
import { ENGINE } from '../../../harness/frameworks/rasa/scan/tools.js';
import { readPythonTools } from '../../../harness/scan/python/index.js';
import { project } from '../../support/project.js';

export const TOOLS = 'skills/pay/tools.py';
export const IMPORT = 'from rasa.mantle.tools.decorator import tool\n';

export function toolsIn(files: Record<string, string | Buffer>) {
  const { dir } = project(files);
  return readPythonTools([join(dir, TOOLS)], dir, dir, ENGINE);
}

/** A tool file with one tool, whose body is given without its indent. */
export function toolFile(body: string, above = '') {
  return `${IMPORT}${above}\n@tool(description="Pays.")\nasync def pay(x, context=None):\n${body.replace(/^/gm, '    ')}\n`;
}

export function toolWith(body: string, above = '', files = {}) {
  return toolsIn({ [TOOLS]: toolFile(body, above), ...files })[0]!;
}

/** The keys written, with `*` after the prefix of one that is not known, and `escape` for each escape. */
export function written(...given: Parameters<typeof toolWith>) {
  const { writes, escapes } = toolWith(...given);
  return [...writes.map(({ key, prefix = '' }) => key ?? `${prefix}*`), ...escapes.map(() => 'escape')].join(' ');
}
