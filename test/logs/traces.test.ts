import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  claim,
  langfuseObservations,
  otelMessages,
  otelSpan,
  otelSpans,
  otlp,
  TOLD,
  UNTOLD,
  workOf,
  type Work,
} from './platforms.js';
import { audited, countsOf, errorsOf, FILED, lines, logProject } from './support.js';

const FIX = '. Mend it, or leave it out of the export. See docs/audit.md.';
const [SOUND, MISSED, LATE] = ['1/1/1/0/1', '1/0/0/0/0', '1/1/0/0/0'];
const TALKS = [claim(TOLD), claim(UNTOLD), claim(UNTOLD).with(-1, { agent: TOLD })];

async function summaryOf(records: unknown[]) {
  const report = await audited({ 'a.jsonl': lines(records) });
  const { conversations, tools, saidTwice } = report.audit.logs;
  return [errorsOf(report), conversations, tools[0].results, saidTwice, countsOf(report)];
}
const expectTwins = async (save) =>
  expect(await Promise.all(TALKS.map((talk) => summaryOf(save(talk))))).toEqual(
    [SOUND, MISSED, LATE].map((counts) => [[], 1, 1, 0, counts]),
  );

const work = (talk) => workOf('c1', talk, otelMessages);
const saved = (all: Work[], id: string | undefined = 'c1') => all.map((one) => otlp([otelSpan(id, one)]));
const withInputs = (change) => (talk) =>
  work(talk).map((one) => (one.kind === 'model' ? { ...one, input: change(one.input) } : one));
const textsOnly = (input) =>
  input.filter(({ parts }, at) => parts[0].type === 'text' || at > input.findLastIndex(({ role }) => role === 'user'));
const aside = (over: Work, more: object): Work => ({
  ...over,
  kind: 'model',
  span: 'aside',
  start: over.start + 50,
  input: otelMessages([{ user: 'Write a note for the file.' }]),
  output: otelMessages([{ agent: `Filed as ${FILED.reference}.` }]),
  ...more,
});
const toolOf = (all: Work[]) => all.find(({ kind }) => kind === 'tool')!;

describe('OpenTelemetry', () => {
  test.each<[string, (talk) => Work[]]>([
    ['only the last messages of the history', withInputs((input) => input.slice(-3))],
    ['only what is new, as when the provider keeps the history', withInputs((input) => input.slice(-1))],
    ['a history that keeps only the words of earlier turns', withInputs(textsOnly)],
    ['no spans for tools', (talk) => work(talk).filter(({ kind }) => kind !== 'tool')],
    [
      "tools' spans without their results",
      (talk) => work(talk).map((one) => ({ ...one, use: one.use && { ...one.use, result: undefined } })),
    ],
    [
      'two libraries that each trace the call',
      (talk) =>
        work(talk).flatMap((one) =>
          one.kind === 'model' ? [one, { ...one, span: `${one.span}b`, parent: one.span }] : one,
        ),
    ],
    [
      'a model that the tool calls',
      (talk) => [
        ...work(talk),
        aside(toolOf(work(talk)), { parent: toolOf(work(talk)).span, input: otelMessages(talk.slice(0, 3)) }),
      ],
    ],
    ['a model that writes a note on the side', (talk) => [...work(talk), aside(toolOf(work(talk)), {})]],
    ['one trace for the whole conversation', (talk) => work(talk).map((one) => ({ ...one, trace: 't' }))],
  ])('%s', (_, change) => expectTwins((talk) => saved(change(talk))));

  test('traces with no id are joined by their words, or when each call is a trace of its own', async () => {
    await expectTwins((talk) => withInputs(textsOnly)(talk).map((one) => otlp([otelSpan(undefined, one)])));
    await expectTwins((talk) =>
      saved(work(talk).flatMap((one) => (one.kind === 'model' ? { ...one, trace: one.span, parent: undefined } : []))),
    );
  });

  test('two conversations with no id that begin alike stay two', async () => {
    const spans = [...otelSpans('c1', claim(TOLD), false), ...otelSpans('c2', claim(UNTOLD), false)];
    expect(await summaryOf([otlp(spans)])).toEqual([[], 2, 2, 0, '2/1/1/0/1']);
  });

  test('messages that are structured, in log records beside their spans', async () => {
    const anyValue = (value) => {
      if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
      return typeof value === 'object' ? { kvlistValue: { values: keyValues(value) } } : { stringValue: value };
    };
    const keyValues = (owner) => Object.entries(owner).map(([key, value]) => ({ key, value: anyValue(value) }));
    const recordOf = ({ trace, span, end, input, output }: Work) => ({
      traceId: trace,
      spanId: span,
      timeUnixNano: `${end}000000`,
      eventName: 'gen_ai.client.inference.operation.details',
      attributes: keyValues({ 'gen_ai.input.messages': input, 'gen_ai.output.messages': output }),
    });
    await expectTwins((talk) => [
      ...saved(work(talk).map((one) => ({ ...one, input: undefined, output: undefined }))),
      {
        resourceLogs: [
          {
            scopeLogs: [
              {
                logRecords: work(talk)
                  .filter(({ kind }) => kind === 'model')
                  .map(recordOf),
              },
            ],
          },
        ],
      },
      { resourceMetrics: [] },
    ]);
  });

  test.each<[string, (all: Work[]) => Work[], string]>([
    [
      'no content',
      (all) => all.map((one) => ({ ...one, input: undefined, output: undefined })),
      '2 (conversation c1) is the call of a model without gen_ai.input.messages and gen_ai.output.messages, which are recorded only on request',
    ],
    [
      'messages that were cut short',
      (all) => all.with(1, { ...all[1], input: JSON.stringify(all[1].input).slice(0, 30) }),
      '2 (conversation c1) has messages that are not valid JSON, as when a limit on the length of attributes cuts them short',
    ],
    [
      'a last result that nothing recorded',
      (all) => all.slice(0, 5).with(4, { ...all[4], use: { id: 'call_3', tool: 'file_claim' } }),
      "5 (conversation c1) is a tool's span without gen_ai.tool.call.result, and no message has its result",
    ],
    [
      'a part that every span repeats',
      (all) =>
        all.map((one) =>
          one.kind === 'model'
            ? { ...one, input: [{ role: 'user', parts: [{ type: 'form', content: '' }] }, ...one.input] }
            : one,
        ),
      '2 (conversation c1, item 1) is a message with content that cannot be read (part "form")',
    ],
  ])('%s is named once', async (_, change, message) => {
    const report = await audited({ 'a.jsonl': lines(saved(change(work(claim(TOLD))))) });
    expect(errorsOf(report)).toEqual([`logs/a.jsonl:${message}${FIX}`]);
  });

  test("a log's line is not taken for a span because it has a span's id", async () => {
    expect(await summaryOf([{ id: 'c1', trace_id: 't', span_id: 's', messages: otelMessages(claim(UNTOLD)) }])).toEqual(
      [[], 1, 1, 0, MISSED],
    );
  });

  test('an export too large to parse or to hold is joined, and nothing is left on disk', () => {
    const spans = Array.from({ length: 800 }, (_, at) => otelSpans(`c${at}`, claim(at % 4 ? TOLD : UNTOLD))).flat();
    const app = logProject({
      'all.json': otlp(spans.sort((a, b) => a.endTimeUnixNano.localeCompare(b.endTimeUnixNano))),
    });
    mkdirSync(join(app.dir, 'tmp'));
    const report = JSON.parse(app.cli(['audit', 'logs', '--json'], { TMPDIR: join(app.dir, 'tmp') }).stdout);
    expect([report.errors, countsOf(report), readdirSync(join(app.dir, 'tmp'))]).toEqual([[], '800/600/600/0/600', []]);
  });
});

describe('Langfuse', () => {
  const changed = (change) => (talk) =>
    langfuseObservations('c1', talk).flatMap((one) =>
      change({ ...one, input: JSON.parse(one.input), output: JSON.parse(one.output) }),
    );
  const asLangChain = (message) =>
    message.role === 'tool' ? { role: 'file_claim', content: message.content, additional_kwargs: {} } : message;

  test.each<[string, (observation) => unknown]>([
    ['tools that only the history shows', (one) => (one.type === 'TOOL' ? [] : one)],
    ['a tool whose output was not captured', (one) => (one.type === 'TOOL' ? { ...one, output: null } : one)],
    [
      'tools that are plain spans, and a history of words',
      (one) =>
        one.type === 'GENERATION'
          ? { ...one, input: one.input.messages.filter(({ role, content }) => role !== 'tool' && content) }
          : { ...one, type: 'SPAN' },
    ],
    [
      'a reply that is only its text',
      (one) => (one.type === 'GENERATION' ? { ...one, output: one.output.content ?? one.output } : one),
    ],
    ['no generations', (one) => (one.type === 'GENERATION' ? [] : one)],
    [
      "a root with the app's own data",
      (one) => (one.type === 'SPAN' ? { ...one, input: { args: [] }, output: { ok: true } } : one),
    ],
    [
      "LangChain's messages",
      (one) => {
        if (one.type === 'GENERATION') return { ...one, input: one.input.messages.map(asLangChain) };
        const kwargs = { content: JSON.stringify(one.output), tool_call_id: 'call_3', status: 'success' };
        return one.type === 'TOOL' ? { ...one, output: { lc: 1, id: ['ToolMessage'], kwargs } } : one;
      },
    ],
  ])('%s', (_, change) => expectTwins(changed(change)));

  test("a reference that code adds to the model's reply is delivered", async () => {
    const add = (one) => (one.output === UNTOLD ? { ...one, output: `${UNTOLD} ${FILED.reference}` } : one);
    expect(await summaryOf(changed(add)(claim(UNTOLD)))).toEqual([[], 1, 1, 0, SOUND]);
  });
});
