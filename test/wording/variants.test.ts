import { expect, test } from 'vitest';
import { approve } from '../../harness/commands/approve.js';
import { check } from '../../harness/commands/check.js';
import { agentOf, checkSketch, findings, overHttp, post, save, withPin, type Sketch } from '../probe/cases.js';
import { agentFiles, listed, tool } from '../support/agent.js';
import { project } from '../support/project.js';

const SENT = { line: { spoken: 'after', source: { sent: true } } } as const;

const saying = (line: string, more: Sketch = {}): Sketch => ({
  transfer: `send(${line}); return { package: { ...state } };`,
  wording: SENT,
  explore: { runs: 40 },
  ...more,
});
const otherwise = (line: string) => saying(`state.city ? 'They have your city.' : ${JSON.stringify(line)}`);
const USUAL = otherwise('They may ask for your city. Please hold.');

const HURRIED = saying("state.line ?? 'Hold on.'", {
  top: tool('hurry', "state.line = 'Your refund is guaranteed.';"),
});

async function variants(sketch: Sketch) {
  const report = await checkSketch(sketch);
  expect(report.errors).toEqual([]);
  return report.contracts![0].wording[0].variants.toSorted();
}

async function approved(sketch: Sketch, options = {}) {
  const made = project(agentFiles(agentOf(sketch)));
  expect(listed(await approve({ cwd: made.dir, ...options }))).toEqual([]);
  const checked = (next = sketch, more = {}) => {
    made.write(agentFiles(agentOf(next)));
    return check({ cwd: made.dir, update: true, ...more });
  };
  return { ...made, checked };
}

test('a sentence that is added where no journey goes needs approval', async () => {
  const { checked } = await approved(USUAL);
  expect(listed(await checked())).toEqual([]);
  const report = await checked(otherwise('Your refund is guaranteed. They may ask for your city. Please hold.'));
  expect(listed(report)).toEqual(['wording-unapproved']);
  expect(report.findings[0].message).toMatchInlineSnapshot(`
    "The customer would hear wording "line" in a form that nobody has approved.
    now    "Your refund is guaranteed. They may ask for your city. Please hold."
    when   1. The model calls transfer.
    Read it, then run \`deskcheck approve desk\` and commit the approval."
  `);
});

test('so does one that is taken out there', async () => {
  const report = await (await approved(USUAL)).checked(otherwise('They may ask for your city.'));
  expect(listed(report)).toEqual(['wording-unapproved']);
  expect(report.findings[0].message).toContain('approved   "They may ask for your city. Please hold."');
});

test('a search that reaches fewer variants passes, and approve keeps them', async () => {
  const { checked, dir, read } = await approved({ ...HURRIED, explore: { runs: 0 } }, { runs: 40 });
  expect(listed(await checked())).toEqual([]);
  const before = read('specs/desk.approved.json');
  expect(before).toContain('Your refund is guaranteed.');
  await approve({ cwd: dir });
  expect(read('specs/desk.approved.json')).toBe(before);
});

test('an approval with no variants holds for its lines, and only the variants are asked for', async () => {
  const { checked, read, write } = await approved(USUAL);
  const older = JSON.parse(read('specs/desk.approved.json'));
  delete older.wording.line.variants;
  write({ 'specs/desk.approved.json': JSON.stringify(older) });
  const [{ message }] = (await checked()).findings;
  expect(message.match(/^(now|new|approved) .*/gm)).toEqual(['now    "They may ask for your city. Please hold."']);
});

test('a baseline excuses the variants that it saw, under any search, and no other', async () => {
  const { dir, write } = project(agentFiles(agentOf(USUAL)));
  expect((await check({ cwd: dir, writesBaseline: true })).status).toBe('passed');
  expect((await check({ cwd: dir, runs: 0 })).status).toBe('passed');
  write(agentFiles(agentOf(otherwise('They may ask for your city. Please hold. It is free.'))));
  expect((await check({ cwd: dir })).status).toBe('failed');
});

const TOPICS = ['order', 'email', 'plan', 'street', 'device'];
const gathering = (line: string, names: (topic: string) => object = () => ({})): Sketch =>
  saying(line, {
    top: `${TOPICS.map((topic) => tool(`get_${topic}`, `state.${topic} = args.value;`)).join('')}
      const LABELS = { ${TOPICS.map((topic) => `${topic}: 'your ${topic}'`).join(', ')} };
      const list = (items) => new Intl.ListFormat('en').format(items);
      const open = (state) => Object.keys(LABELS).filter((key) => !state[key]).map((key) => LABELS[key]);`,
    steps: [...TOPICS.map((topic, at) => ({ tool: `get_${topic}`, args: { value: `Value${at}x` } })), 'transfer'],
    questions: Object.fromEntries(TOPICS.map((topic) => [topic, { ask: `${topic}?`, fact: topic, ...names(topic) }])),
    explore: { runs: 150 },
  });
const OPEN = "open(state).length ? `They will ask for ${list(open(state))}.` : 'You are through.'";

test.each<[string, Sketch, string[]]>([
  [
    'a list of questions',
    gathering(OPEN, (topic) => ({ spokenAs: `your ${topic}` })),
    ['They will ask for {questions}.'],
  ],
  [
    'a list of labels with values',
    gathering(
      '`Noted: ${list([state.order && `ref ${state.order}`, state.email && `mail ${state.email}`, state.plan && `tier ${state.plan}`].filter(Boolean))}.`',
    ),
    ['Noted: .'],
  ],
  [
    'a value that is cut, shouted or counted',
    saying(
      "state.city ? `Your note starts with ${state.city.slice(0, 24).toUpperCase()} and has ${state.city.length} letters.` : 'No note.'",
    ),
    ['No note.'],
  ],
  [
    'a date in words',
    saying(
      "state.city ? `We will come on ${new Date(state.city).toLocaleDateString('en-GB', { dateStyle: 'full' })}.` : 'No day.'",
      { value: '2027-03-09', schema: 'z.iso.date()' },
    ),
    ['No day.'],
  ],
  [
    'a number that code sets',
    saying("state.city ? 'You are through.' : `We reply within ${DAYS} days.`", { top: 'const DAYS = 5;' }),
    ['We reply within 5 days.'],
  ],
  [
    'each of several optional sentences',
    gathering(
      "['You are through.', !state.order && 'Find your order.', !state.plan && 'Find your plan.'].filter(Boolean).join(' ')",
    ),
    ['Find your order.', 'Find your plan.'],
  ],
  [
    'a line in a file that the agent reads',
    saying("state.city ? 'You are through.' : LINES.thanks.replace('%s', (state.name ?? 'friend').split(' ')[0])", {
      top: `import { readFileSync } from 'node:fs'; const LINES = JSON.parse(readFileSync('lines.json', 'utf8'));${tool('greet', 'state.name = args.name;')}`,
      steps: [{ tool: 'greet', args: { name: 'Ines Okafor' } }, save('Lisbon'), 'transfer'],
      files: { 'lines.json': '{ "thanks": "Thank you for waiting, %s." }' },
    }),
    ['Thank you for waiting, friend.', 'Thank you for waiting, {value}.'],
  ],
  ['a value that is missing', saying('`They know about ${state.city}.`'), ['They know about undefined.']],
  [
    'a word that code chooses',
    saying("`Your refund is ${state.city ? 'pending' : 'guaranteed'} for now.`"),
    ['Your refund is guaranteed for now.'],
  ],
  ['a line that is kept in the session', HURRIED, ['Your refund is guaranteed.']],
])('%s is one template, on any seed', async (_, sketch, expected) => {
  for (const seed of [1, 2, 3])
    expect(await variants({ ...sketch, explore: { ...sketch.explore, seed } })).toEqual(expected);
});

test('a line that is said only when the desk throws is a variant, with no exploration', async () => {
  const transfer = `try { const { ok } = ${post()}; send(ok ? 'You are through.' : 'The desk is busy.'); return { ok }; }
    catch { send('Sorry, that failed. Have a voucher.'); return { ok: false }; }`;
  expect(await variants({ ...overHttp, transfer, wording: SENT })).toEqual([
    'Sorry, that failed. Have a voucher.',
    'The desk is busy.',
  ]);
});

test('a branch that no run takes is a variant, and a string with another use is not', async () => {
  const transfer = (closed: string) => `console.log('The transfer has begun.');
    if (new Date().getUTCHours() > 17) send(\`${closed}\`); else send('You are through now.');
    return { package: { city: state.city, note: Date.now() < 0 ? 'Treat them well.' : 'As usual, please.' } };`;
  const sketch = { transfer: transfer('We will call ${state.city} tomorrow.'), wording: SENT };
  expect(await variants(sketch)).toEqual(['We will call {value} tomorrow.']);
  const report = await (
    await approved(sketch)
  ).checked({ ...sketch, transfer: transfer('We will refund you tomorrow.') });
  expect(report.findings[0].message).toMatch(/now +"We will refund you tomorrow."\nin no run +agent\/tools.ts:3/);
});

test('no variant holds a secret', async () => {
  const line =
    "state.city ? 'You are through.' : `Your code was ${[...(state.pin ?? '')].join(' ')}, or ${hash(state.pin).slice(0, 8)}.`";
  const { contracts } = await checkSketch({
    ...saying(line),
    ...withPin,
    transfer: `send(${line}); return { package: { city: state.city } };`,
  });
  expect(contracts![0].wording[0].variants).not.toEqual([]);
  expect(contracts![0].wording[0].variants.join()).not.toMatch(/\d/);
});

test.each([
  ['They will be quick.', ['fact-unaccounted note']],
  ['You will not need to repeat yourself.', ['promise-too-wide note', 'fact-unaccounted note']],
])('a variant is held to the evidence: %s', async (text, expected) => {
  const source = { module: '../agent/tools.ts', export: 'line' };
  const sketch: Sketch = {
    top: `${tool('hurry', 'state.urgent = true;')}${tool('note', 'state.note = args.text;')}
      export const line = ({ urgent }) => (urgent ? '${text}' : 'They have your city.');`,
    steps: [save('Lisbon'), { tool: 'note', args: { text: 'The box was wet' } }, 'transfer'],
    wording: { line: { spoken: 'before', promises: ['city'], source } },
    explore: { runs: 30 },
  };
  expect(await findings(sketch)).toEqual(expected);
});
