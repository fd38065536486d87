import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { frameworkScans } from '../../harness/frameworks/index.js';
import type { Scan, Site } from '../../harness/model/scan.js';
import { scan } from '../../harness/scan/js/index.js';
import type { ScanOrder } from '../../harness/scan/js/request.js';

/** Writes the files to a temporary folder and scans it. A string is the one file `agent.ts`. */
export function scanProject(files: string | Record<string, string>, options: Partial<ScanOrder> = {}): Scan {
  const cwd = mkdtempSync(join(tmpdir(), 'deskcheck-scan-'));
  try {
    for (const [name, text] of Object.entries(typeof files === 'string' ? { 'agent.ts': files } : files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    }
    return scan({ cwd, frameworks: frameworkScans, ...options });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** The distinct keys, sorted, with `*` for the part that is not known. */
export function keys(sites: Site[]): string[] {
  return [...new Set(sites.map(({ key, prefix }) => key ?? `${prefix ?? ''}*`))].sort();
}

/** Every tool, with the keys of one kind of site. */
export function byTool(result: Scan, kind: 'writes' | 'reads' | 'gates'): Record<string, string[]> {
  return Object.fromEntries(result.tools.map((tool) => [tool.name, keys(tool[kind])]));
}

/** Scans one OpenAI Agents tool with the given body, in which `trip` is the session. */
export function scanBody(body: string, helpers = ''): Scan {
  return scanProject(`
    import { tool } from '@openai/agents';
    ${helpers}
    export const only = tool({
      name: 'only',
      execute: async (input, run) => { const trip = run?.context as Trip; ${body} },
    });
  `);
}
