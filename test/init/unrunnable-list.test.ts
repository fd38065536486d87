import { expect, test } from 'vitest';
import { init } from '../../harness/commands/init/index.js';
import { project } from '../support/project.js';

const toolsBy = (method: string) => `
  const lookUp = { name: 'look_up', description: 'Finds an order', ${method}: async (args) => ({ order: args.order }) };
  const escalate = { name: 'escalate_to_human', description: 'Passes the customer to a person', ${method}: async (args) => {
    const reply = await fetch('https://desk.example/tickets', { method: 'POST', body: JSON.stringify({ order: args.order }) });
    return { ok: reply.ok };
  } };
  export const tools = [lookUp, escalate];`;

test.each([
  ['handler', true],
  ['invoke', false],
])('a list of tools with the method %s is drafted whole only if a run can call that', async (method, isWhole) => {
  const { dir, read } = project({ 'src/tools.ts': toolsBy(method) });
  expect((await init({ cwd: dir })).errors).toEqual([]);
  expect(read('specs/handoff.contract.ts').includes("tools: 'tools'")).toBe(isWhole);
});
