import { expect, test } from 'vitest';
import { paintFor, PLAIN } from '../../harness/report/colour.js';
import { framer } from '../../harness/report/frame.js';
import { maskedLines } from '../../harness/report/masked-source.js';
import { emptyReport } from '../../harness/report/status.js';
import { bank, PIN } from '../store/support.js';
import { project } from '../support/project.js';

function frame(source: string | Buffer | undefined, line: number, file = 'a.ts') {
  const { dir: cwd } = project(source === undefined ? {} : { [file]: source });
  const finding = { rule: 'fact-lost', severity: 'error', message: 'Lost.', fact: 'city', file, line } as const;
  return framer(
    { ...emptyReport('check'), findings: [finding] },
    { cwd, paint: PLAIN, redact: (text) => text },
  )(finding);
}

const SOURCE = "function save() {\n\tif (ok) {\n\t\tmemory.set('city', 'Lisbon');\n\t}\n}\n";

test.each([
  ['as it is', SOURCE],
  ['with CRLF and a byte order mark', `\ufeff${SOURCE.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', Buffer.from(`\ufeff${SOURCE}`, 'utf16le')],
])('a frame shows the line between its neighbours, from a file %s', (_, source) => {
  expect(frame(source, 3)).toBe("    2 | if (ok) {\n  > 3 |   memory.set('city', '…');\n    4 | }");
});

test('a long line is cut, and what is not readable code has no frame', () => {
  expect(frame('a();'.repeat(100), 1)).toBe(`  > 1 | ${'a();'.repeat(100).slice(0, 110)}…`);
  expect([
    frame('a();'.repeat(5000), 1),
    frame(undefined, 1),
    frame(SOURCE, 40),
    frame('pin: swordfish', 1, 'a.yaml'),
    frame('{ "pin": 4821 }', 1, 'a.jsonl'),
  ]).toEqual(Array(5).fill(undefined));
});

test.each([
  ['f(\'hush\', "hu\\"sh", 4821, 0x1f, pin4821, 7)', 'f(\'…\', "…", …, …, …, 7)'],
  ['a(); // hush\n/* hush\nhush */ b();', 'a(); \n\n b();'],
  ['`hush\nhush ${f({ a: `hush` })} hush`', '`…\n…${f({ a: `…` })} …`'],
  ["s.split(/['`]hush/); f('hush', a / b, c / d)", "s.split(/…/); f('…', a / b, c / d)"],
  ['f(a) / 2 + `a/hush`', 'f(a) / 2 + `…`'],
  ['if (a) /`/.test(`hush`)', ''],
  ["return /`/.test('hush`')", "return /…/.test('…')"],
  ["a();\nf('hush\nhush');", ''],
  ['a();\n`hush\nhush', ''],
])('no value is left in %j', (source, masked) => {
  expect(maskedLines(source, false, () => false).join('\n')).toBe(masked);
});

test('no value is left in Python', () => {
  const source = 'x = """hush\nit\'s hush"""  # hush\ny = f"hush {x}" + m["city"] // 2';
  expect(maskedLines(source, true, (text) => text === 'city')).toEqual([
    'x = """…',
    '…"""  ',
    'y = f"…" + m["city"] // 2',
  ]);
});

test('the text report frames tools and contracts, and shows no secret that either holds', () => {
  const files = bank({
    pack: `{ queue: 'cards' }`,
    start: { word: 'swordfish' },
    secrets: ['pin', 'identify(pin)', 'word'],
  });
  const contract = files['specs/desk.contract.ts'].replace('"confirm": {', `"confirm": { /* PIN ${PIN} */`);
  const { cli, read } = project({
    ...files,
    'specs/desk.contract.ts': contract,
    'agent/tools.ts': files['agent/tools.ts'].replace(
      'state.name = args.name;',
      `\nstate.name = args.name; ({ swordfish: ${PIN} }); String('sk-live');\n`,
    ),
  });
  const { stdout } = cli(['check'], { NO_COLOR: '', FORCE_COLOR: '1' });
  expect(stdout).toContain('\u001b[1;31merror fact-lost\u001b[0m  desk > lost card');
  expect(stdout).toContain('2 | state.name = args.name; ({ xxxxxxxxx: … }); String(');
  expect(stdout).toContain('"confirm": {\n');
  expect(stdout).not.toMatch(new RegExp(`${PIN}|swordfish|sk-live`));
  cli(['check', '--output', 'report.txt'], { NO_COLOR: '', FORCE_COLOR: '1' });
  expect(read('report.txt')).toContain('error fact-lost  desk');
  expect(read('report.txt')).not.toContain('\u001b');
});

test.each([
  [true, {}, true],
  [false, {}, false],
  [true, { TERM: 'dumb' }, false],
  [true, { NO_COLOR: '1' }, false],
  [true, { FORCE_COLOR: '0' }, false],
  [false, { FORCE_COLOR: '1' }, true],
  [true, { FORCE_COLOR: '1', NO_COLOR: '1' }, false],
])('on a terminal: %s, with %j, colour is %s', (isTTY, env, isColoured) => {
  expect(paintFor({ isTTY }, env)('error', 'a') !== 'a').toBe(isColoured);
});
