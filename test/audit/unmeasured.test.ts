import { expect, test } from 'vitest';
import { gapsIn } from '../../harness/report/audit-gaps.js';
import { documentOf, toMarkdown } from '../../harness/report/review/index.js';
import { formatText } from '../../harness/report/text.js';
import { agent, audited, CONTRACT, customer, lines, log, result } from './handoffs.js';

const sent = (ref?: string) => ({ ref, who: { name: 'Ann' }, charge: 'Cafe' });
const PACKAGES = { 'p.jsonl': lines([sent('H-1'), sent('H-2')]) };
const SHEET = { 'calls.csv': 'id,question\nH-1,name\n' };
const ask = customer('A person, please.');
const transfer = (fields: object) => result({ status: 'transferred', ...fields });
const logged = (...results: object[]) => ({ 'log.json': log(...results.flatMap((one) => [ask, transfer(one)])) });
const ordering = (field?: string) => ({
  questions: { ...CONTRACT.questions, order: { ask: 'Which order?', fact: 'order_id', field } },
});
const handoff = (changes: object) => ({ handoff: { ...CONTRACT.handoff, ...changes } });
const LISTED = { desk_still_needs_to_ask: [] };
const ALL = 'fill every measured question';

type Input = [files: Record<string, string>, changes?: object];

test.each<[string, Input, Input, string[], string, string[]]>([
  [
    'a question with no field',
    [{ ...PACKAGES, ...SHEET }, ordering('charge')],
    [{ ...PACKAGES, ...SHEET }, ordering()],
    ['question-unmeasured'],
    '1 question unmeasured',
    [
      `Package coverage (1 question unmeasured): 2 of 2 packages ${ALL}`,
      'Call review (1 question unmeasured): in 1 of 1 reviewed handoff, the desk asked what the package answered',
    ],
  ],
  [
    'a question with no field in the packages of a log',
    [logged({ ...LISTED, package: sent('H-1') }), ordering('charge')],
    [logged({ ...LISTED, package: sent('H-1') }), ordering()],
    ['question-unmeasured'],
    '1 question unmeasured',
    [`Package coverage (1 question unmeasured): 1 of 1 package ${ALL}`],
  ],
  [
    'a handoff without the list that the contract names',
    [logged({ open: [] }, { open: [] }), handoff({ stillNeeds: 'open' })],
    [logged({ open: [] }, {}), handoff({ stillNeeds: 'open' })],
    ['promise-unchecked'],
    '1 handoff unchecked',
    ['Spoken promises (1 handoff unchecked): 1 handoff checked, 0 misleading'],
  ],
  [
    'a handoff without the list that another has',
    [logged(LISTED, LISTED)],
    [logged(LISTED, {})],
    ['promise-unchecked'],
    '1 handoff unchecked',
    ['Spoken promises (1 handoff unchecked): 1 handoff checked, 0 misleading'],
  ],
  [
    'a handoff without the package that another has',
    [logged({ ...LISTED, package: sent('H-1') }, { ...LISTED, package: sent('H-2') })],
    [logged({ ...LISTED, package: sent('H-1') }, LISTED)],
    ['package-unmeasured'],
    '1 handoff left out',
    [`Package coverage (1 handoff left out): 1 of 1 package ${ALL}`],
  ],
  [
    'a package in a log that no id tells from the stored ones',
    [{ ...PACKAGES, ...logged({ ...LISTED, package: sent('H-3') }) }],
    [{ ...PACKAGES, ...logged({ ...LISTED, package: sent() }) }],
    ['package-unmeasured'],
    '1 handoff left out',
    [`Package coverage (1 handoff left out): 2 of 2 packages ${ALL}`],
  ],
  [
    'an id that joins no package',
    [{ ...PACKAGES, ...SHEET, 'calls.xlsx': 'PK' }],
    [{ ...PACKAGES, 'calls.csv': `${SHEET['calls.csv']}H-9,name\nh-9,charge\n` }],
    ['sheet-unjoined'],
    '1 id not joined',
    ['Call review (1 id not joined): in 1 of 1 reviewed handoff, the desk asked what the package answered'],
  ],
  [
    'a record that is no package',
    [{ 'p.json': JSON.stringify({ all: [sent('H-1')] }) }],
    [{ 'p.json': JSON.stringify({ all: [sent('H-1'), 'H-2'] }) }],
    ['log-unknown'],
    '1 record not read',
    [`Package coverage (1 record not read): 1 of 1 package ${ALL}`],
  ],
])('%s is in the status, the headlines and the launch review', async (_, sound, broken, codes, gaps, headlines) => {
  const twin = await audited(...sound);
  expect([twin.status, twin.errors, gapsIn(twin.audit)]).toEqual(['passed', [], '']);
  const report = await audited(...broken);
  expect([report.status, report.errors.map(({ code }) => code), gapsIn(report.audit)]).toEqual([
    'incomplete',
    codes,
    gaps,
  ]);
  expect(formatText(report).match(/^\w[^:\n]* \(.*\): .*/gm)).toEqual(headlines);
  expect(toMarkdown(documentOf(report))).toMatch(new RegExp(`^\\|.* of \\d.*${gaps}`, 'm'));
});

const RECEIPTS = { receipts: [{ tool: 'file', reference: 'id' }] };
const filed = [ask, result({ id: 'CLM-7001' }, 'file'), agent('It is CLM-7001.')];

test('logs of receipts need not hold the handoffs or packages that the contract describes', async () => {
  const changes = { ...RECEIPTS, ...ordering(), ...handoff({ stillNeeds: 'open' }) };
  for (const rest of [[], [transfer({ open: [] })], [result({ status: 'refused' })]])
    expect(await audited({ 'log.json': log(...filed, ...rest) }, changes)).toMatchObject({ status: 'passed' });
});

test('an agent need keep no list of open questions, unless the contract names one', async () => {
  const files = { 'log.json': log(...filed, transfer({})) };
  const report = await audited(files, RECEIPTS);
  expect([report.status, gapsIn(report.audit)]).toEqual(['passed', '1 handoff unchecked']);
  expect(formatText(report)).toContain('Spoken promises (1 handoff unchecked): not measured');
  expect((await audited(files, { ...RECEIPTS, ...handoff({ stillNeeds: 'open' }) })).errors).toEqual([
    {
      code: 'promise-unchecked',
      message:
        '1 handoff had no list of open questions at "open", so what was promised there was not checked. The first is in data/log.json:1. Return the list from every transfer, even when it is empty, or correct handoff.stillNeeds in specs/desk.contract.ts.',
    },
  ]);
});

test('packages that lie beside the conversations of an export are read', async () => {
  const all = { conversations: [{ id: 'c1', events: filed }], packages: [sent('H-1'), { ref: 'H-2' }] };
  const { errors, audit } = await audited({ 'all.json': JSON.stringify(all) }, RECEIPTS);
  expect([errors, audit.receipts.issued, audit.coverage.packages, audit.coverage.complete]).toEqual([[], 1, 2, 1]);
});

test('with only questions that are always asked, packages measure nothing', async () => {
  const questions = { name: { ...CONTRACT.questions.name, alwaysAsk: true } };
  expect((await audited(PACKAGES, { questions })).errors.map(({ code }) => code)).toEqual(['nothing-checked']);
});
