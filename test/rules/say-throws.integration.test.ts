import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { spokenIn } from '../../harness/notation/effects.js';
import { startAgent } from '../run/support.js';
import { checkAgent, listed } from '../support/agent.js';

const agent = { framework: 'livekit' as const, module: '../agent/tools.ts' };

const CASES = `import { llm, tts, voice } from '@livekit/agents';
  class Voice extends tts.TTS { label = 'voice'; constructor() { super(24000, 1, { streaming: false }) } }
  class Speaker extends voice.AudioOutput { clearBuffer() {} }
  export const speak = (session, has) => void session.say('Filed', has.includes('audio') ? { audio: new ReadableStream() } : {});
  export async function main({ state: { has = [] } }) {
    const session = new voice.AgentSession({ userData: {}, vad: null, turnHandling: { turnDetection: null }, ...(has.includes('session') && { tts: new Voice() }) });
    if (!has.includes('text')) session.output.audio = new Speaker(24000);
    if (has.includes('muted')) session.output.setAudioEnabled(false);
    const own = has.includes('agent') ? { tts: new Voice() } : has.includes('null') ? { tts: null } : {};
    const tools = { file: llm.tool({ description: 'd', execute: async () => speak(session, has) }) };
    await session.start({ agent: new voice.Agent({ instructions: 'Help', tools, ...own }), record: false });
    return session;
  }`;

test("say throws exactly where the SDK's own does", async () => {
  const cases = [[], ['session', 'null'], ['session'], ['agent'], ['audio'], ['text'], ['muted']];
  const loop = `import { initializeLogger } from '@livekit/agents'; import { main, speak } from './agent/cases.mjs';
    initializeLogger({ pretty: false, level: 'silent' });
    const cases = ${JSON.stringify(cases)}, sessions = await Promise.all(cases.map((has) => main({ state: { has } })));
    const said = cases.map((has, at) => { try { return speak(sessions[at], has), ['Filed'] } catch { return [] } });
    process.stdout.write(JSON.stringify(said), () => process.exit());`;
  const { run, dir } = await startAgent({
    agent: { ...agent, module: '../agent/cases.mjs', export: 'main' },
    tools: '',
    files: { 'agent/cases.mjs': CASES, 'loop.mjs': loop },
  });
  const traces = await Promise.all(cases.map((has) => run({ start: { has }, steps: [{ tool: 'file' }] })));
  expect(traces.flatMap(({ failure }) => failure ?? [])).toEqual([]);
  const said = traces.map((trace) => spokenIn(trace));
  expect(said.map(({ length }) => length)).toEqual([0, 0, 1, 1, 1, 1, 1]);
  expect(said).toEqual(
    JSON.parse(execFileSync(process.execPath, ['loop.mjs'], { cwd: dir, env: {}, encoding: 'utf8' })),
  );
});

const SAY = "ctx.session.say('Your reference is CLM-40817.');";

function claims({ session = '', start = '', speech = SAY, greeting = '', isEntered = true }) {
  const entry = `export default defineAgent({ entry: (job) =>
    new voice.AgentSession({ llm: new openai.realtime.RealtimeModel(), ${session} }).start({ agent: claims, room: job.room, ${start} }) });`;
  return checkAgent({
    agent,
    tools: `import { defineAgent, llm, voice } from '@livekit/agents'; import * as openai from '@livekit/agents-plugin-openai';
      const file = llm.tool({ description: 'd', async execute(_, { ctx }) { ${speech} return { reference: 'CLM-40817' } } });
      export const claims = voice.Agent.create({ id: 'claims', instructions: 'Help', tools: { file }, onEnter({ session }) { ${greeting} } });
      ${isEntered ? entry : ''}`,
    handoff: undefined,
    journeys: { claim: ['file'] },
    receipts: [{ tool: 'file', reference: 'reference' }],
  });
}

const LEFT = 'receipt-left-to-model file().reference';

test.each([
  ['no TTS', {}, 'failed', ['say-throws', 'receipt-unchecked file().reference', 'step-raised']],
  ['a TTS', { session: "tts: 'cartesia/sonic-3'" }, 'passed', []],
  ['a room with no audio', { start: 'outputOptions: { audioEnabled: false }' }, 'passed', []],
  ['no session to be seen', { isEntered: false }, 'passed', []],
  ['a TTS that a variable turns on', { session: 'tts: process.env.KEY && new openai.TTS()' }, 'passed', ['say-throws']],
  ['no TTS, that catches the error', { speech: `try { ${SAY} } catch {}` }, 'failed', [LEFT, 'say-throws']],
  ['no TTS, that only greets', { speech: '', greeting: "session.say('Hello')" }, 'failed', ['say-throws', LEFT]],
])('an agent with %s', async (_, given, status, findings) => {
  const report = await claims(given);
  expect([report.status, listed(report)]).toEqual([status, findings]);
});

test('the finding is at the call, and a fix that has code speak says what that needs', async () => {
  const [thrown, left] = (await claims({ speech: '', greeting: "session.say('Hello')" })).findings;
  expect(thrown).toMatchObject({ file: 'agent/tools.ts', line: 3 });
  expect(thrown!.message).toMatchInlineSnapshot(`
    "session.say throws in a call that has audio and no TTS, so the customer never hears the line, and the code after it does not run.
    agent   claims
    Give the session or this agent a tts, even beside a realtime model, or give say its own audio."
  `);
  expect(left!.message.split('\n').at(-1)).toMatchInlineSnapshot(
    `"Send it from the tool, before it returns. An instruction to the model is not enough. Use session.say, and first see that the session or the agent has a tts. With audio and no TTS it throws, even on a realtime model."`,
  );
});
