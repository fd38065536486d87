import { expect, test } from 'vitest';
import type { Report } from '../../harness/model/report.js';
import { drawGraph } from '../../harness/report/review/graph.js';
import { documentOf, toHtml, toMarkdown } from '../../harness/report/review/index.js';
import { formatText } from '../../harness/report/text.js';
import { parseMarkdown, textOf } from './support.js';

const base = { version: 1, status: 'passed', errors: [], findings: [] };
const place = { file: 'agent.ts', line: 3 };
const billing = { from: 'Triage', to: 'Billing', tool: 'to_billing', history: 'all', ...place };
const lookup = { from: 'Billing', to: 'Lookup', kind: 'delegate', passes: ['id'], ...place };

function scanned(routes) {
  const scan = { tools: [], routes, unresolved: [], outside: { reads: [], writes: [] } };
  return { ...base, command: 'scan', scan } as Report;
}

function checked(routes, more = {}) {
  const review = { facts: [], wording: [], desk: [], secrets: [], internal: [], ignored: [], rules: {} };
  const contract = { id: 'desk', file: 'desk.ts', journeys: ['pay'], questions: [], wording: [], changed: [] };
  return { ...base, command: 'check', contracts: [{ ...contract, routes, review, ...more }] } as unknown as Report;
}

const everyForm = (report: Report) => [formatText(report), toMarkdown(documentOf(report)), toHtml(documentOf(report))];

test('a scan with routes and no tools lists them', () => {
  const [text, markdown] = everyForm(scanned([billing, lookup]));
  expect(text).toContain(
    [
      'Routes',
      '  route                         tool        passes  history    place',
      '  Triage -> Billing             to_billing  -       all        agent.ts:3',
      '  Billing -> Lookup (delegate)  -           id      not known  agent.ts:3',
    ].join('\n'),
  );
  expect(markdown).toContain('- `Triage` → `Billing`\n- `Billing` → `Lookup` (delegate)');
});

test('a check gives the measured history in place of the source’s, and says what was not measured', () => {
  const measured = { history: { last: 6 }, messages: 6, characters: 410 };
  const taken = { ...billing, journeys: ['pay'], measured, least: { last: 2 }, reason: 'Disputes' };
  const [text, markdown] = everyForm(checked([taken, { ...lookup, journeys: [] }]));
  expect(text).toMatch(/last 6 \(measured: 6 messages, 410 characters\) +last 2 +pay +Disputes\n.*not measured +none/);
  expect(markdown).toContain('| last 6 (measured: 6 messages, 410 characters) | last 2 | Disputes | pay |');
  expect(markdown).toContain('| `id` | not known | ➖ Not measured | None recorded | None |');
  expect(text + markdown!).not.toContain('simulat');
});

test('a simulation is called one in every report', () => {
  for (const form of everyForm(checked([{ ...billing, journeys: ['pay'], isSimulated: true }])))
    expect(form).toContain('a simulation');
});

test('routes that no journey takes are shown only where they are the agent', () => {
  const untaken = { ...billing, journeys: [] };
  for (const form of everyForm(checked([untaken]))) expect(form).not.toContain('Billing');
  for (const more of [{ journeys: [] }, { isSimulated: true }])
    for (const form of everyForm(checked([untaken], more))) expect(form).toContain('Billing');
});

test('an agent’s name stays text', () => {
  const name = '</text><script>"x"</script> | [a](b)';
  const [, markdown, html] = everyForm(scanned([{ ...billing, to: name }]));
  expect(textOf(/<svg role[^]*<\/svg>/.exec(html!)![0])).toContain(name + name);
  expect(html + parseMarkdown(markdown!)).not.toMatch(/<script|<a href="b"/);
});

test('fifteen agents with cycles each get a row, and the hub’s routes share a lane', () => {
  const spokes = Array.from({ length: 14 }, (_, at) => `agent ${at}`);
  const arrow = (from: string, to: string) => ({ from, to, isDelegate: false });
  const { boxes, wires } = drawGraph(spokes.flatMap((name) => [arrow(name, 'hub'), arrow('hub', name)]));
  expect(boxes.map(({ name }) => name)).toEqual(['hub', ...spokes]);
  expect(new Set(boxes.map(({ y }) => y)).size).toBe(15);
  expect(wires).toHaveLength(28);
  const [left, right, ...others] = [...new Set(wires.map(({ line }) => Number(/Q(\d+)/.exec(line)![1])))].sort(
    (a, b) => a - b,
  );
  expect(left).toBeLessThan(boxes[0]!.x);
  expect(right).toBeGreaterThan(boxes[0]!.x + boxes[0]!.width);
  expect(others).toEqual([]);
});
