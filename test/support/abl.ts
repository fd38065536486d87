import { expect, test } from 'vitest';
import { scan } from '../../harness/commands/scan/index.js';
import { project } from './project.js';

type Files = Record<string, string>;

/** Each agent's name, and its text after `AGENT:` and `GOAL:`, which starts on line 3. The first is the entry agent. */
export type InlineAgents = Record<string, string>;

/** A section that lets an agent finish. */
export const COMPLETES = 'COMPLETE:\n  - WHEN: true\n';

/** One entry for a `HANDOFF` or `DELEGATE` section. Each key is a line, or several. */
export const entry = (to: string, ...keys: string[]) =>
  [`  - TO: ${to}`, ...keys.flatMap((key) => key.split('\n')).map((line) => `    ${line}`)].join('\n');

export const handoffs = (...entries: string[]) => `HANDOFF:\n${entries.join('\n')}\n`;
export const delegates = (...entries: string[]) => `DELEGATE:\n${entries.join('\n')}\n`;
export const gathers = (...names: string[]) =>
  `GATHER:\n${names.map((name) => `  ${name}:\n    prompt: "Your ${name}?"\n`).join('')}`;
export const declares = (...names: string[]) =>
  `MEMORY:\n  session:\n${names.map((name) => `    - ${name}\n`).join('')}`;

/** The files of a small ABL project, for `project`. An agent named `Desk` is in `agents/desk.agent.abl`. */
export function abl(agents: InlineAgents, folder = '.'): Files {
  return Object.fromEntries([
    [`${folder}/project.json`, JSON.stringify({ entry_agent: Object.keys(agents)[0] })],
    ...Object.entries(agents).map(([name, text]) => [
      `${folder}/agents/${name.toLowerCase()}.agent.abl`,
      `AGENT: ${name}\nGOAL: "Help the customer"\n${text}`,
    ]),
  ]);
}

/** A contract for the project that `abl` makes. */
export function ablContract(fields: object = {}): Files {
  const contract = { agent: { framework: 'abl', root: '..' }, ...fields };
  return { 'specs/desk.contract.ts': `export default ${JSON.stringify(contract, null, 2)};\n` };
}

export async function ablFindings(agents: InlineAgents) {
  const report = await scan({ cwd: project(abl(agents)).dir });
  expect(report.errors).toEqual([]);
  return report.findings;
}

/** A finding as `severity rule desk:4`, and then its fact if it has one. */
export const shown = ({ severity, rule, file, line, fact }) =>
  `${severity} ${rule} ${file.replace(/^.*\/|\..*$/g, '')}:${line}${fact ? ` ${fact}` : ''}`;

/** One test for each project, of every error that a scan finds there, and of all that these rules find. */
export function ablScans(rules: string | string[], cases: Record<string, [agents: InlineAgents, ...finds: string[]]>) {
  test.each(Object.entries(cases))('%s', async (_, [agents, ...finds]) => {
    const findings = await ablFindings(agents);
    const own = findings.filter(({ severity, rule }) => severity === 'error' || [rules].flat().includes(rule));
    expect(own.map(shown)).toEqual(finds);
  });
}
