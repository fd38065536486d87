import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { agent, audited, countsOf, customer, errorsOf, lines, logProject, result } from './support.js';

const told = { id: 'call-1', events: [customer('Sí, envíelo.'), result(), agent()] };
const missed = { id: 'call-2', events: [customer('"}]\\'), result(), agent('Done.')] };
const both = [told, missed];
const BOTH = '2/1/1/0/1';
const pretty = (value) => JSON.stringify(value, null, 2);
const loose = (field) => [0, 1, 2].flatMap((at) => both.map(({ id, events }) => ({ [field]: id, ...events[at] })));

test.each<[string, unknown]>([
  ['list.json', both],
  ['pretty.json', pretty(both)],
  ['pretty.jsonl', pretty(both)],
  ['in-a-row.json', both.map(pretty).join('\n')],
  ['lines.jsonl', lines(both)],
  ['lines.json', lines(both)],
  ['lines.log', lines(both)],
  ['blank-lines.ndjson', `\n${lines(both).replaceAll('\n', '\n \n').trimEnd()}`],
  ['crlf.jsonl', lines(both).replaceAll('\n', '\r\n')],
  ['marks.jsonl', both.map((one) => `\ufeff${lines([one])}`).join('')],
  ['utf-16le.json', Buffer.from(`\ufeff${pretty(both)}`, 'utf16le')],
  ['utf-16be.jsonl', Buffer.from(`\ufeff${lines(both)}`, 'utf16le').swap16()],
  ['windows.jsonl', Buffer.from(lines(both), 'latin1')],
  ['lines.jsonl.gz', gzipSync(lines(both))],
  ['wrapped.json', { exported: 'today', data: { conversations: both } }],
  ['by-id.json', { 'call-1': told.events, 'call-2': missed.events }],
  ['messages.jsonl', lines(both.map(({ id, events }) => ({ id, messages: events })))],
  ['nested.jsonl', lines(both.map(({ id, events }) => ({ session_id: id, history: { items: events } })))],
  ['one-a-line.jsonl', lines(loose('conversation_id'))],
  ['one-a-line.json', loose('threadId')],
  ['rows.json', { rows: loose('sessionId') }],
  ['envelopes.jsonl', lines(loose('chat_id').map(({ chat_id, ...message }) => ({ chat_id, message })))],
])('%s gives the same result', async (name, content) => {
  const report = await audited({ [name]: content });
  expect([report.errors, countsOf(report)]).toEqual([[], BOTH]);
  expect(report.audit.logs.misses).toMatchObject([{ conversation: 'call-2', turn: 1 }]);
});

describe('a file too large to parse whole', () => {
  const padded = both.map((one) => ({ ...one, note: 'é'.repeat(20_000) }));
  const many = Array.from({ length: 80 }, () => padded).flat();
  const talk = Array.from({ length: 300 }, () => agent('a'.repeat(20_000)));

  test.each<[string, () => unknown, string]>([
    ['a list', () => many, '160/80/80/0/80'],
    ['a pretty wrapper', () => pretty({ count: 160, conversations: many, next: null }), '160/80/80/0/80'],
    ['a wrapper in a wrapper', () => ({ data: { conversations: many } }), '160/80/80/0/80'],
    ['two lists', () => ({ a: many.slice(0, 80), b: many.slice(80), count: 160 }), '160/80/80/0/80'],
    ['a map', () => Object.fromEntries(many.map((one, at) => [`call-${at}`, one])), '160/80/80/0/80'],
    ['a long line', () => lines([told, { id: 'long', events: [result(), ...talk, agent()] }, missed]), '3/2/2/0/2'],
  ])('%s', async (_, content, counts) => {
    const report = await audited({ 'all.json': content() });
    expect([report.errors, countsOf(report)]).toEqual([[], counts]);
  });

  test('conversations that are open all through it are joined, and nothing is left on disk', () => {
    const ids = Array.from({ length: 9000 }, (_, at) => `call-${at}`);
    const app = logProject({
      'all.jsonl': lines(told.events.flatMap((event) => ids.map((id) => ({ conversation_id: id, ...event })))),
    });
    mkdirSync(join(app.dir, 'tmp'));
    const { stdout } = app.cli(['audit', 'logs', '--json'], { TMPDIR: join(app.dir, 'tmp') });
    expect([countsOf(JSON.parse(stdout)), readdirSync(join(app.dir, 'tmp'))]).toEqual(['9000/9000/9000/0/9000', []]);
  });
});

test('a secret that waited on disk is still masked, and a custom action keeps its slots', async () => {
  const event = (sender_id: string, event: string, more: object) => ({ sender_id, event, ...more });
  const call = (name: string, more: object) => event('tel-5550142', name, more);
  const log = [
    call('user', { text: 'Hello.' }),
    call('slot', { name: 'phone', value: '5550142' }),
    call('action', { name: 'file_claim' }),
    call('slot', { name: 'status', value: 'filed' }),
    ...Array.from({ length: 6000 }, (_, at) => event(`call-${at % 50}`, 'user', { text: 'Sí.' })),
    call('slot', { name: 'reference', value: 'CLM-48213' }),
  ];
  const { audit } = await audited({ 'a.jsonl': lines(log) }, { secrets: ['phone'] });
  expect(audit.logs.misses).toMatchObject([{ conversation: 'tel-0000000', reference: 'CLM-48213', line: 1 }]);
});

test('two audits at once do not mix their files', async () => {
  const reports = await Promise.all(both.map((one) => audited({ 'a.jsonl': lines(Array(20).fill(one)) })));
  expect(reports.map(countsOf)).toEqual(['20/20/20/0/20', '20/0/0/0/0']);
});

describe('what is bad is named, and the rest is counted', () => {
  const [first, second] = both.map((one) => JSON.stringify(one));
  test.each([
    ['a.jsonl', `${first}\n{"id": "4417\n${second}`, 'a.jsonl:2 is not valid JSON'],
    ['a.jsonl', `${first}\n{"cost": NaN}\n${second}`, 'a.jsonl:2 is not valid JSON (it has NaN or Infinity)'],
    [
      'a.jsonl',
      `${first}\n${second}\n${first}\r${second}`,
      'a.jsonl:3 is not valid JSON (it has lines that end in CR alone)',
    ],
    ['a.jsonl', `// Monday\n${first}\n${second}`, 'a.jsonl:1 is not valid JSON (it has a comment)'],
    [
      'a.json',
      `[${first},{"a": ",}",},${second}]`,
      'a.json:1 starts JSON that is not valid (it has a comma with nothing after it)',
    ],
    ['a.json', `{"id": "4417\n${first}\n${second}`, 'a.json:1 is not valid JSON'],
    [
      'a.jsonl',
      `${first}\n${second}\n{"colour":"red"}`,
      'a.jsonl:3 holds a record that is no conversation, message or package',
    ],
    ['a.json', `[\n${first},\n{"id": oops},\n${second}\n]`, 'a.json:3 starts JSON that is not valid'],
    ['a.json', `[\n${first},\n{"id": "cut,\n${second}\n]`, 'a.json:3 starts JSON that is not valid'],
    ['a.json', `[${first},{"id": oops},${second}]`, 'a.json:1 starts JSON that is not valid'],
    ['a.json', `[${first},${second},${first.slice(0, -40)}`, 'a.json:1 starts JSON that is never finished'],
  ])('a line of %s (%#)', async (name, content, message) => {
    const report = await audited({ [name]: content });
    expect([report.status, countsOf(report)]).toEqual(['incomplete', BOTH]);
    expect(errorsOf(report)).toEqual([`logs/${message}, so it was not counted.`]);
  });

  test.each<[string, unknown, string]>([
    ['bad.json', pretty(missed).slice(0, -30), ':1 starts JSON that is'],
    ['bad.json', JSON.stringify(missed.events).slice(0, -9), ':1 starts JSON that is never finished'],
    ['bad.json', '', ' holds no conversation or package'],
    ['bad.json', { name: 'an app' }, ' holds no conversation or package'],
    ['bad.jsonl', 'one\ntwo\n', ' is not JSON or JSON Lines'],
    ['bad.json', Buffer.from([0x89, 0x50, 0x4e, 0xef, 0, 1, 0x7d]), ''],
    ['bad.json', '['.repeat(100_000), ''],
    ['bad.json.gz', 'plain', ' cannot be read: the archive is damaged'],
  ])('the file %s (%#)', async (name, content, message) => {
    const report = await audited({ [name]: content, 'good.json': both });
    expect([report.status, countsOf(report)]).toEqual(['incomplete', BOTH]);
    expect(errorsOf(report)).toEqual([expect.stringContaining(`logs/${name}${message}`)]);
  });

  test('a path that is not there', async () => {
    const report = await logProject({ 'a.json': both }).audit(['lgos', 'logs']);
    expect([errorsOf(report), countsOf(report)]).toEqual([
      ['lgos cannot be read: there is no such file or folder.'],
      BOTH,
    ]);
  });
});

test('a file counts once, however it is reached, and other files are listed', async () => {
  const app = logProject({ 'day/a.json': both, 'README.md': '# Logs', '.DS_Store': 'x' });
  symlinkSync(join(app.dir, 'logs'), join(app.dir, 'logs/day/loop'));
  symlinkSync(join(app.dir, 'logs/day/a.json'), join(app.dir, 'logs/latest.json'));
  const report = await app.audit(['logs', 'logs/day/a.json', './logs/']);
  expect([report.errors, countsOf(report), report.audit.skipped]).toEqual([[], BOTH, ['logs/README.md']]);
});
