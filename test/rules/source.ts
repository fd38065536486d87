import { expect, test } from 'vitest';
import { scan } from '../../harness/commands/scan/index.js';
import { project } from '../support/project.js';

type Source = string | Record<string, string>;

/** An OpenAI Agents tool, in which `trip` is the session and each of `asks` is a string argument. */
export function tool(name: string, body: string, asks: string[] = []) {
  const shape = asks.map((argument) => `${argument}: z.string()`).join(', ');
  return `export const ${name} = tool({ name: '${name}', parameters: z.object({ ${shape} }), execute: async (input, { context: trip }) => { ${body} } });`;
}

export const agent = (...lines: string[]) =>
  [`import { run, tool } from '@openai/agents'; import { z } from 'zod';`, ...lines].join('\n');

export const pick = tool('pick', 'trip.port = input.port;', ['port']);
export const transfer = (body: string, asks?: string[]) => tool('transfer_to_human', body, asks);

async function scanFindings(source: Source) {
  const report = await scan({ cwd: project(typeof source === 'string' ? { 'agent.ts': source } : source).dir });
  expect(report.errors).toEqual([]);
  return report.findings;
}

/** One test for each project, of all that a scan finds there. */
export function scans(cases: Record<string, [source: Source, ...finds: string[]]>) {
  test.each(Object.entries(cases))('%s', async (_, [source, ...finds]) => {
    expect((await scanFindings(source)).map(({ rule, fact }) => [rule, fact].join(' ').trim())).toEqual(finds);
  });
}

export async function scanMessages(source: Source) {
  const findings = await scanFindings(source);
  return findings.map(({ severity, file, line, message }) => `${severity} ${file}:${line}\n${message}`).join('\n\n');
}
