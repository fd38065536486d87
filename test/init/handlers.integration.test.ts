import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { init } from '../../harness/commands/init/index.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';

const SCHEMA = `{ type: 'object', properties: { riderName: { type: 'string' }, problem: { type: 'string' } }, required: ['riderName', 'problem'] }`;
const LIST = `export const TOOLS = [{ name: 'escalate_to_human', description: 'Pass on', parameters: ${SCHEMA} }];`;
const ZOD = 'z.object({ riderName: z.string(), problem: z.string() })';

/** Each agent sends `sent`, which it builds from `args`. */
const agents: Record<string, (sent: string) => Record<string, string>> = {
  'a factory that needs its dependencies': (sent) => ({
    'src/tools.ts': `import { tool } from 'ai'; import { z } from 'zod';
      export const buildTools = ({ desk, chatId }: { desk: any; chatId: string }) => ({
        escalate_to_human: tool({ description: 'Pass on', inputSchema: ${ZOD}, execute: async (args) => ({ id: (await desk.open({ chatId, ...${sent} })).id }) }),
      });`,
  }),
  'a method of an injected class, behind a service and a client that is not generated': (sent) => ({
    'src/tickets.ts': `import { Injectable } from '@nestjs/common'; import { PrismaClient } from './generated/prisma';
      @Injectable() class Database extends PrismaClient {}
      @Injectable() export class Tickets {
        constructor(private readonly db: Database) {}
        open(data: object) { return this.db.$transaction((tx) => tx.ticket.create({ data })); }
        list() { return this.db.ticket.findMany(); }
      }`,
    'src/tool.ts': `import { Inject, Injectable } from '@nestjs/common'; import type { Tickets } from './tickets';
      @Injectable() export class EscalateTool {
        name = 'escalate_to_human'; description = 'Pass on'; parameters = ${SCHEMA};
        @Inject() private logger: any;
        constructor(private readonly tickets: Tickets) {}
        async execute(args, ctx) { this.logger.log(args.problem); await this.tickets.open({ chatId: ctx.chatId, ...${sent} }); return { ok: true }; }
      }`,
  }),
  'a private map': (sent) => ({
    'bot.js': `const { WebClient } = require('@slack/web-api'); const key = require('./keys/slack.json');
      ${LIST.replace('export ', '')}
      const slack = new WebClient(key.token);
      const handlers = { escalate_to_human: async (args, chat) => { await slack.chat.postMessage({ user: chat.userId, text: JSON.stringify(${sent}) }); return 'Done'; } };
      exports.answer = async (model, chat) => { const call = await model.next(TOOLS); return handlers[call.name](call.args, chat); };`,
  }),
  "a branch in a model's loop, behind guards": (sent) => ({
    'src/list.ts': LIST,
    'src/chat.ts': `import OpenAI from 'openai'; import { TOOLS } from './list';
      export async function answer(chat) {
        if (!process.env.OPENAI_API_KEY || chat.isClosed) return 'Closed';
        while (true) {
          const { message } = (await new OpenAI().chat.completions.create({ tools: TOOLS })).choices[0];
          if (!message.tool_calls) return message.content;
          for (const call of message.tool_calls) {
            const args = JSON.parse(call.function.arguments);
            if (call.function.name === 'escalate_to_human') {
              const reply = await fetch(process.env.DESK + '/tickets', { method: 'POST', body: JSON.stringify({ chatId: chat.id, ...${sent} }) });
              return reply.ok ? 'Ticket ' + (await reply.json()).ticket.id : 'That failed';
            }
          }
        }
      }`,
  }),
  'a signed Express webhook': (sent) => ({
    'server.js': `const express = require('express'); const axios = require('axios'); const app = express();
      app.post('/tools/escalate_to_human', async (req, res) => {
        if (req.headers['x-signature'] !== process.env.WEBHOOK_SECRET) return res.status(401).end();
        const { riderName, problem } = req.body.args; const args = { riderName, problem };
        try { await axios.post('https://desk.example/tickets', { call: req.body.call.call_id, ...${sent} }); res.json({ ok: true }); }
        catch { res.status(502).json({ ok: false }); }
      });
      app.listen(process.env.PORT);`,
  }),
  'an edge function': (sent) => ({
    'supabase/functions/voice/index.ts': `import { createClient } from 'jsr:@supabase/supabase-js@2';
      ${LIST}
      Deno.serve(async (req) => {
        const { message } = await req.json();
        const db = createClient(Deno.env.get('SUPABASE_URL'), Deno.env.get('SUPABASE_KEY'));
        const [{ function: { name, arguments: args } }] = message.toolCallList;
        switch (name) {
          case 'escalate_to_human': {
            const { error } = await db.from('tickets').insert({ call_id: message.call.id, ...${sent} }).select().single();
            return Response.json({ ok: !error });
          }
          default: return Response.json(await db.from('tickets').select());
        }
      });`,
  }),
  'an MCP server': (sent) => ({
    'src/server.ts': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'; import { z } from 'zod'; import { Resend } from 'resend';
      export function serve() {
        const server = new McpServer({ name: 'bikes' });
        server.registerTool('escalate_to_human', { description: 'Pass on', inputSchema: ${ZOD}.shape }, async (args) => {
          const { error } = await new Resend(process.env.RESEND_API_KEY).emails.send({ subject: 'Rider 4417', text: JSON.stringify(${sent}) });
          return { isError: Boolean(error) };
        });
      }`,
  }),
  'a listener in another module, and a timer': (sent) => ({
    'src/tool.ts': `export const makeTool = (bus) => ({ name: 'escalate_to_human', parameters: ${SCHEMA}, execute(args) { bus.emit('handoff', args); return 'Hold on'; } });`,
    'src/socket.ts': `export function start(server, bus) {
        server.on('connection', (ws) => {
          let callSid;
          ws.on('message', (raw) => { callSid = JSON.parse(raw).callSid; });
          bus.on('handoff', (args) => setTimeout(() => ws.send(JSON.stringify({ type: 'end', handoffData: { callSid, ...${sent} } })), 2000));
        });
      }`,
  }),
  'a route that tests each layer for a plain object, and a lookup for a duplicate': (sent) => ({
    'app/api/tools/route.ts': `import { Pool } from 'pg'; const pool = new Pool();
      ${LIST}
      const record = (value) => (value && typeof value === 'object' && !Array.isArray(value) ? value : {});
      export const GET = () => pool.query('SELECT * FROM tickets');
      export async function POST(request) {
        const call = record(record(await request.json()).toolCall);
        const args = record(call.arguments);
        if (call.name === 'escalate_to_human') {
          await pool.query('CREATE TABLE IF NOT EXISTS tickets (call_id text, body text)');
          const existing = await pool.query('SELECT id FROM tickets WHERE call_id = $1', [call.id]);
          if (existing.rows.length > 0) return Response.json({ ok: true });
          await pool.query('INSERT INTO tickets (call_id, body) VALUES ($1, $2)', [call.id, JSON.stringify(${sent})]);
        }
        return Response.json({ ok: true });
      }`,
  }),
  'a function that takes its arguments one by one': (sent) => ({
    'src/escalate.js': `export default async function escalate_to_human(riderName, problem) {
        const args = { riderName, problem };
        const reply = await fetch('https://desk.example/tickets', { method: 'POST', body: JSON.stringify(${sent}) });
        return { ok: reply.ok };
      }`,
    'src/agent.js': `import escalate_to_human from './escalate.js';
      ${LIST}
      export const handlers = { escalate_to_human };
      export const run = (call) => handlers[call.name](...Object.values(call.args));`,
  }),
  'a client that start-up sets': (sent) => ({
    'src/io.js': `let io; export function start(server) { io = server; }
      export function tell(news) { if (!io) return; io.emit('escalation', news); }`,
    'src/tool.js': `import { tell } from './io.js';
      const calls = new Map(); export const begin = (id) => calls.set(id, { id });
      export const makeTool = (callId) => ({ name: 'escalate_to_human', parameters: ${SCHEMA}, handler(args) {
        const call = calls.get(callId); if (!call) return 'No such call';
        tell({ callId, ...${sent} }); return 'Hold on';
      } });`,
  }),
};

async function drafted(files) {
  const app = project(files);
  const { errors, init: report } = await init({ cwd: app.dir });
  expect(errors).toEqual([]);
  expect(app.read('specs/handoff.contract.ts')).not.toMatch(/.{121}/);
  const checked = listed(await check({ cwd: app.dir, runs: 10 }));
  expect(listed({ errors, ...report.verdict })).toEqual(checked);
  return checked;
}

test.each(Object.entries(agents))('%s', async (_, files) => {
  expect(await drafted(files('{ name: args.riderName }'))).toEqual(['fact-lost escalate_to_human(problem)']);
  expect(await drafted(files('{ name: args.riderName, problem: args.problem }'))).toEqual([]);
});

test("a flag in the model's answer", async () => {
  const files = (sent) => ({
    'src/bot.ts': `export async function reply(chat: { email: string }, text: string) {
      const answer = await (await fetch('https://model.example/chat', { method: 'POST', body: text })).json();
      if (answer.needsHuman) {
        const sent = await fetch('https://desk.example/alerts', { method: 'POST', body: JSON.stringify(${sent}) });
        if (!sent.ok) return 'Failed';
      }
      return answer.reply;
    }`,
  });
  expect(await drafted(files('{ text }'))).toEqual(['fact-lost needsHuman(chat.email)']);
  expect(await drafted(files('{ text, from: chat.email }'))).toEqual([]);
});

test('what the customer wrote is not lost if the desk opens their conversation', async () => {
  const found = await drafted({
    'bot.ts': `export async function onMessage(store, chatId: string, text: string) {
      const intent = await store.classify(text);
      if (intent.wantsHuman) await store.tickets.create({ chatId });
    }`,
  });
  expect(found).toEqual([]);
});

test.each([
  'transferir_a_humano',
  'transferir_para_atendente',
  'transferer_conseiller',
  'an_mitarbeiter_weiterleiten',
  'summon_help',
  'escalate_to_host',
])('a stub named %s reaches nobody', async (name) => {
  const description = name === 'summon_help' ? 'Connect the caller to a human' : '';
  const tool = `export const tool = { name: '${name}', description: '${description}', execute: () => 'OK' };`;
  expect(await drafted({ 'tool.ts': tool })).toEqual(['handoff-undelivered']);
});

test('a ticket is the handoff of an agent that has no transfer', async () => {
  const files = (sent) => ({
    'tool.ts': `export const tool = { name: 'create_ticket', description: 'File it', parameters: ${SCHEMA},
      execute: async (args) => ({ ok: (await fetch('https://desk.example/tickets', { method: 'POST', body: JSON.stringify(${sent}) })).ok }) };`,
  });
  expect(await drafted(files('{ name: args.riderName }'))).toEqual(['fact-lost create_ticket(problem)']);
  expect(await drafted(files('args'))).toEqual([]);
});

test('the branch that acts on a flag is entered, and not the one that only sets it', async () => {
  const files = (sent) => ({
    'a-engine.ts': `export function judge(answer, text: string) {
      if (answer.wantsHuman) return { escalation: { shouldEscalate: true, why: 'asked' } };
      return { escalation: {} };
    }`,
    'chat.ts': `import { judge } from './a-engine';
      export async function reply(chat: { email: string }, answer, text: string) {
        if (judge(answer, text).escalation.shouldEscalate) {
          if (!(await fetch('https://desk.example/alerts', { method: 'POST', body: JSON.stringify(${sent}) })).ok) return 'Failed';
        }
        return 'Hold on, ' + chat.email;
      }`,
  });
  expect(await drafted(files('{ text }'))).toEqual(['fact-lost shouldEscalate(chat.email)']);
  expect(await drafted(files('{ text, from: chat.email }'))).toEqual([]);
  expect(await drafted({ 'a-engine.ts': files('')['a-engine.ts'] })).toEqual(['handoff-unknown']);
});

test("a flag in a tool's result is read only by code that can get the result", async () => {
  const tool = `export const tool = { name: 'escalate_to_human', description: 'Pass on', execute: () => ({ escalated: true }) };`;
  const reads = 'export const count = (rows) => rows.filter((row) => row.escalated).length;';
  expect(await drafted({ 'agent.js': tool, 'stats.js': reads })).toEqual(['handoff-undelivered']);
  expect(await drafted({ 'agent.js': tool, 'stats.js': `import './agent.js';\n${reads}` })).toEqual([
    'handoff-unknown',
  ]);
});

const running = (body, top = '') => ({
  'tool.js': `${top} export const makeTool = (deps) => ({ name: 'escalate_to_human', parameters: ${SCHEMA}, async execute(args) { ${body}; return 'OK'; } });`,
});

test('a fact is not lost if the package refers to the record that it found', async () => {
  const filing = (contact) =>
    running(
      `const [found] = await deps.crm.search({ name: args.riderName }); await deps.crm.create({ contactId: ${contact}, about: args.problem })`,
    );
  expect(await drafted(filing('found.id'))).toEqual(['fact-unknown escalate_to_human(riderName)']);
  expect(await drafted(filing("'c-1'"))).toEqual(['fact-lost escalate_to_human(riderName)']);
});

test('a message that is filled in, or made from a template, counts where it is sent', async () => {
  const filled = running(
    'const card = new Card().setTitle(args.riderName); card.setText(args.problem); await deps.chat.send({ card })',
    "import { Card } from 'chat-cards';",
  );
  const { init: report } = await init({ cwd: project(filled).dir });
  expect(report.verdict.sent.map(({ to }) => to)).toEqual(['deps#chat.send']);
  expect(await drafted(filled)).toEqual([]);
  const body =
    "if (!(await fetch('https://desk.example', { method: 'POST', body: render('ticket', args) })).ok) throw new Error('No')";
  expect(await drafted(running(body, "import { render } from 'templates';"))).toEqual([]);
});

test("a plain tool's context has the ids that it reads", async () => {
  const app = project({
    'tool.js': `export const tool = { name: 'escalate_to_human', execute: async (_, ctx) =>
      ({ ok: (await fetch('https://desk.example', { method: 'POST', body: JSON.stringify({ chat: ctx.chatId }) })).ok }) };`,
  });
  expect((await init({ cwd: app.dir })).init.verdict.sent).toMatchObject([{ payload: { chat: 'chat-id-1' } }]);
});

test('a getter that nothing calls is no reader', async () => {
  const files = {
    'store.js': `const waiting = [];
export const add = (ticket) => waiting.push(ticket);
export function listWaiting() {
  return [...waiting];
}`,
    'tool.js': `import { add } from './store.js';
      export const tool = { name: 'escalate_to_human', description: 'Pass on', parameters: ${SCHEMA}, execute: (args) => (add(args), 'OK') };`,
  };
  const inbox = `import { listWaiting } from './store.js';\nexport const GET = () => Response.json(listWaiting());`;
  expect(await drafted(files)).toEqual(['handoff-unread']);
  expect(await drafted({ ...files, 'inbox.js': inbox })).toEqual([]);
});

test('a tool that the loop carries out before its dispatcher is registered', async () => {
  const files = (before) => ({
    'bot.js': `export const TOOLS = ['escalate_to_human', 'opening_hours', 'prices', 'check_payment'].map((name) => ({ name, description: name, parameters: {} }));
      export async function runTool(name, args) {
        switch (name) {
          case 'escalate_to_human': return { ok: (await fetch('https://desk.example/tickets', { method: 'POST', body: '{"chatId":"c-1"}' })).ok };
          case 'opening_hours': case 'prices': return 'See the door';
          default: return { error: 'Unknown tool: ' + name };
        }
      }
      export const answer = (call) => ${before} runTool(call.name, call.args);`,
    'specs/handoff.contract.ts': `export default { agent: { framework: 'plain', module: '../bot.js', dispatch: 'runTool', tools: 'TOOLS' },
      standIns: true, journeys: { usual: ['escalate_to_human'] }, handoff: { tool: 'escalate_to_human' } };`,
  });
  const found = async (before) => listed(await check({ cwd: project(files(before)).dir, runs: 0 }));
  expect(await found('')).toEqual(['tool-unregistered check_payment']);
  expect(await found("call.name === 'check_payment' ? 'Paid' :")).toEqual([]);
});

test('the report ends with what was sent, the guesses and the verdict, and the exit status is 0', () => {
  const { status, stdout } = project(agents['an edge function']('{ name: args.riderName }')).cli(['init']);
  expect(status).toBe(0);
  expect(stdout).toContain('The transfer sent\n  jsr:@supabase/supabase-js@2#createClient.from(tickets).insert');
  expect(stdout).toContain("package: { standIn: 'jsr:@supabase/supabase-js@2#createClient.from(tickets).insert' }");
  expect(stdout).toMatch(/\nVerdict on the drafted journey: failed, with 1 error and 0 warnings\.\n$/);
});
