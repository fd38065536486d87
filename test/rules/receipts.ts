import type { Contract } from '../../harness/index.js';
import { expect, test } from 'vitest';
import { checkAgent, listed, tool, type Agent } from '../support/agent.js';

export const CLAIMS = 'POST https://claims.example/claims';
export const FACT = 'submit().reference';
export const RECEIPT = { tool: 'submit', reference: 'reference', match: { status: 'filed' } };
export const SOUND = 'if (ok) send(`Your claim is filed. Its reference is ${reference}.`);';

/** A claims agent. `say` runs once the backend has answered, and sees `ok`, `status` and `reference`. */
export interface Claims extends Partial<Contract> {
  say?: string;
  top?: string;
  result?: string;
}

export function claims({ say = SOUND, top = '', result = '{ status, reference }', ...contract }: Claims): Agent {
  const body = `
    const reply = await fetch('https://claims.example/claims', { method: 'POST' });
    const { reference, status = reply.ok ? 'filed' : 'refused' } = await reply.json();
    const ok = status === 'filed';
    ${say}
    return ${result};`;
  return {
    tools: tool('submit', body) + top,
    handoff: undefined,
    backend: { [CLAIMS]: { json: { reference: 'CLM-40817' } } },
    journeys: { filed: ['submit'] },
    receipts: [RECEIPT],
    ...contract,
  };
}

/** The usual journey, and one in which the backend answers otherwise. */
export const alsoWith = (json: Record<string, string>, args?: Record<string, string>) => ({
  journeys: { filed: ['submit'], other: { backend: { [CLAIMS]: { json } }, steps: [{ tool: 'submit', args }] } },
});

/** Each error and finding, with the level of one that is no error. */
export async function told(sketch: Claims) {
  const report = await checkAgent(claims(sketch));
  const levels = report.findings.filter(({ severity }) => severity !== 'advice').map(({ severity }) => severity);
  return listed(report).map((line, at) => (levels[at] === 'warning' ? `warning ${line}` : line));
}

/** Two tests for each case: a broken agent, and its sound twin. A string is what the tool says. */
export function twins(
  cases: Record<string, Claims & { broken: Claims | string; finds: string; sound: Claims | string }>,
) {
  for (const [name, { broken, finds, sound, ...common }] of Object.entries(cases)) {
    const of = (variant: Claims | string) => ({
      ...common,
      ...(typeof variant === 'string' ? { say: variant } : variant),
    });
    test(`${name}: broken`, async () => expect(await told(of(broken))).toEqual([`${finds} ${FACT}`]));
    test(`${name}: sound`, async () => expect(await told(of(sound))).toEqual([]));
  }
}
