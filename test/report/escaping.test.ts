import fc from 'fast-check';
import { expect, test } from 'vitest';
import { REPORTERS } from '../../harness/cli/reporters.js';
import type { Report } from '../../harness/index.js';
import { printable } from '../../harness/report/printable.js';
import { parseMarkdown } from '../review/support.js';
import { parseCommands, parseSarif, parseXml } from './support.js';

const PIECES = [
  ...'\0\b\r\n\t \u007f\u0085\u009b\u00a0\u2028\u202e\u2066\uffff<>&"\'%,:#[]{}`|\\=é😀',
  ...['\ud800', '\udc00', '\u001b[2J', '\u001b]8;;a\u0007', ']]>', '<!--', '</failure>', '<script>', '&amp;', '%0A'],
  ...['::', '\n::error ::a', '\n  ::stop-commands::a', '##[error]a', '##vso[a]', '```', '[a](b)'],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(''));

/** `a` stands wherever users name something, and `b` in each message. */
function reportOf(a: string, b: string): Report {
  const name = `${a}z`;
  const about = { contract: name, journey: name, fact: name, question: name, file: `${name}.ts`, line: 1 };
  const message = `Harm ${b.replaceAll('\n', '')}z\n${b}z\nMend it.`;
  const questions = [{ id: name, journey: name, status: 'lost' as const }];
  return {
    ...{ version: 1, command: 'check', status: 'incomplete' },
    errors: [{ code: 'step-failed', message: `${b}z`, contract: name }],
    findings: [
      { rule: 'fact-lost', severity: 'error', message, ...about },
      { rule: 'fact-wrong', severity: 'error', message, known: true, ...about },
      { rule: 'fact-typed', severity: 'warning', message, ...about },
    ],
    contracts: [{ id: name, file: name, journeys: [name], questions, wording: [], changed: [name] }],
  };
}

const tagsOf = (html: string) => html.match(/<\/?[^\s>]*/g)!.filter((tag) => !/^<\/?(code|w?br|samp)$/.test(tag));

/** What each format's reader takes for structure, which no text may change. */
const SHAPES: Record<keyof typeof REPORTERS, (output: string) => unknown> = {
  text: parseCommands,
  json: (output) => Object.keys(JSON.parse(output)),
  junit: (output) => parseXml(output).map(({ tag, attributes }) => [tag, ...Object.keys(attributes)]),
  sarif: (output) => parseSarif(output).results.map(({ ruleId }) => ruleId),
  github: (output) => [output.split('\n').length, parseCommands(output).map(Object.keys)],
  html: tagsOf,
  markdown: (output) => tagsOf(parseMarkdown(output)),
};

test.each(Object.keys(REPORTERS))("users' text stays text in the %s report", async (name) => {
  const render = (report: Report) => REPORTERS[name](report, { output: 'report' });
  const shape = SHAPES[name](await render(reportOf('a', 'b')));
  await fc.assert(
    fc.asyncProperty(hostile, hostile, async (a, b) => {
      const report = reportOf(a, b);
      const output = await render(report);
      expect(SHAPES[name](output)).toEqual(shape);
      expect(output).not.toMatch(/[^\P{Cc}\n\t]|[\p{Cs}\u2028-\u202e\u2066-\u2069]|##(vso)?\[/u);
      if (name !== 'github') expect(output).not.toMatch(/^\s*::/m);
      if (name === 'json') expect(JSON.parse(output)).toEqual(report);
      if (name === 'junit') expect(parseXml(output).find(({ tag }) => tag === 'error')!.text).toBe(printable(`${b}z`));
      if (name === 'github')
        expect(parseCommands(output).slice(0, 2)).toMatchObject([
          { message: printable(`${b}z`) },
          { file: printable(`${a}z.ts`) },
        ]);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('only what could act is spelt out', () => {
  expect(printable('a::b ## [c] שלום 😀\n ::d ##[e]\u001b')).toBe('a::b ## [c] שלום 😀\n :\\u003ad ##\\u005be]\\u001b');
});
