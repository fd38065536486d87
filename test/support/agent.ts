import { expect } from 'vitest';
import { check, type Contract, type Report } from '../../harness/index.js';
import { project } from './project.js';

export interface Agent extends Partial<Contract> {
  /** The source of `agent/tools.ts`. */
  tools: string;
  /** More files, by their paths from the project's root. */
  files?: Record<string, string | Buffer>;
}

/** The source of a plain tool. Its body sees `args`, `memory`, `state` and `send`. `extra` adds fields, such as `requires`. */
export function tool(name: string, body: string, extra = '') {
  return `export const ${name} = { name: '${name}', ${extra && `${extra}, `}async execute(args, { memory, state, send }) { ${body} } };\n`;
}

/**
 * The files of a project with one contract, `specs/desk.contract.ts`.
 * Unless the agent says otherwise, it is plain, it is not explored, and its tool `transfer` returns the package as `package`.
 */
export function agentFiles({ tools, files, ...given }: Agent) {
  const contract = {
    agent: { framework: 'plain', module: '../agent/tools.ts' },
    explore: { runs: 0 },
    ...given,
    handoff:
      'handoff' in given && !given.handoff
        ? undefined
        : { tool: 'transfer', package: { result: 'package' }, ...given.handoff },
  };
  return {
    'agent/tools.ts': tools,
    'specs/desk.contract.ts': `export default ${JSON.stringify(contract, null, 2)};\n`,
    ...files,
  };
}

/** The reports so far, by the agent's files, each with the tests that have had it. */
const reports = new Map<string, { report: Report; tests: Set<string | undefined> }>();

/**
 * Checks an agent in a fresh project, writing its fixtures. Many cases have the same sound twin, and a rule's message is
 * tested on an agent that is already a case, so an earlier test's report is reused. A test that asks twice gets a new one.
 */
export async function checkAgent(agent: Agent): Promise<Report> {
  const files = agentFiles(agent);
  const key = JSON.stringify(files);
  const { currentTestName } = expect.getState();
  let known = reports.get(key);
  if (!known || known.tests.has(currentTestName)) {
    known = { report: await check({ cwd: project(files).dir, update: true }), tests: new Set() };
    reports.set(key, known);
  }
  known.tests.add(currentTestName);
  return structuredClone(known.report);
}

/** Every error and finding as `rule fact`. Advice is left out unless it is asked for. */
export function listed({ errors, findings }: Report, { advice = false } = {}) {
  return [
    ...errors.map(({ code, message }) => `${code}: ${message}`),
    ...findings
      .filter(({ severity }) => advice || severity !== 'advice')
      .map(({ rule, fact }) => (fact ? `${rule} ${fact}` : rule)),
  ];
}

export async function findingsFor(agent: Agent, options?: { advice?: boolean }) {
  return listed(await checkAgent(agent), options);
}
