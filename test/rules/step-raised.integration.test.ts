import { expect, test } from 'vitest';
import { approve } from '../../harness/commands/approve.js';
import { mantleProject, returns } from '../rasa/run-support.js';
import { agentFiles, listed } from '../support/agent.js';
import { project } from '../support/project.js';
import { pyTool, sets } from '../support/rasa.js';

const handoff = { tool: 'transfer', package: { result: 'package' } };
const wording = { line: { spoken: 'before', source: { text: 'They have your notes.' }, promises: ['note'] } } as const;
const questions = { note: { ask: 'What happened?', fact: 'note' } };

function rasa(...body: string[]) {
  const transfer = pyTool('transfer', returns('{"package": {"note": context.memory.get("note")}}'));
  return mantleProject(
    { memory: { note: '' }, skills: { desk: { tools: [pyTool('rebook', ...body), transfer] } } },
    {
      explore: { runs: 0 },
      journeys: { usual: ['rebook', 'transfer'] },
      handoff,
      questions,
      wording,
      rules: { 'write-repeated': 'off' },
    },
  );
}

test('a Python tool that the engine stops is named, and its question is no longer answered', async () => {
  const report = await approve({ cwd: rasa(sets('note', '"full"'), sets('note', '"full; declined"')).dir });
  expect(listed(report)).toEqual(['promise-too-wide note', 'step-raised', 'fact-unknown note']);
  expect(report.findings[1].message).toMatch(/^rebook raised an error at step 1 and did not finish/);
  expect(listed(await approve({ cwd: rasa(sets('note', '"full; declined"')).dir }))).toEqual([]);
});

function openAi(end: string, step: object = {}, status = 200) {
  const tools = `import { tool } from '@openai/agents'; import { z } from 'zod';
    export const rebook = tool({ name: 'rebook', description: '', parameters: z.object({ note: z.string() }), errorFunction: () => 'Sorry.',
      async execute({ note }, { context }) { context.note = note; const reply = await fetch('https://trips.example/'); ${end} } });
    export const transfer = tool({ name: 'transfer', description: '', parameters: z.object({}),
      execute: (_, { context }) => ({ package: { note: context.note } }) });`;
  return project(
    agentFiles({
      ...{ tools, questions, wording, agent: { framework: 'openai-agents', module: '../agent/tools.ts' } },
      backend: { 'GET https://trips.example/': { status } },
      journeys: { usual: [{ tool: 'rebook', args: { note: 'Missed it' }, ...step }, 'transfer'] },
    }),
  );
}

test.each([
  ['hides a crash', () => openAi('return reply.trip.id'), ['step-raised']],
  ['has nothing to hide', () => openAi("return 'Done.'"), []],
  ['gives the reply that the journey expects', () => openAi('return reply.trip.id', { expect: 'Sorry' }), []],
  ['answers a backend that was made to fail', () => openAi('if (!reply.ok) throw new Error()', {}, 503), []],
])("an SDK's error handler that %s", async (_, app, finds) => {
  const report = await approve({ cwd: app().dir });
  expect([listed(report), report.status]).toEqual([finds, finds.length > 0 ? 'failed' : 'passed']);
});
