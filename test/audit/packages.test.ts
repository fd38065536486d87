import { expect, test } from 'vitest';
import { audit } from '../../harness/commands/audit/index.js';
import { IdTable } from '../../harness/commands/audit/packages-ids.js';
import { REPO } from '../support/project.js';
import { audited, CONTRACT, customer, lines, log, result, saved } from './handoffs.js';

const PACKAGES = [
  { ref: 'H-1', who: { name: 'Imogen Achterberg' }, charge: 'Tidewater Cafe' },
  { ref: 'H-2', who: { name: 'Ruben Oyelaran' }, charge: 'unknown' },
  { ref: 'H-3', who: { name: ' ' } },
];
const filled = ({ audit }) => Object.fromEntries(audit.coverage.questions.map(({ id, filled }) => [id, filled]));
const asking = (questions) => ({
  questions: Object.fromEntries(
    Object.entries<object>(questions).map(([id, rest]) => [id, { ask: `${id}?`, ...rest }]),
  ),
});

test.each(
  Object.entries({
    'JSON Lines': { 'p.jsonl': lines(PACKAGES) },
    'a list': { 'p.json': JSON.stringify(PACKAGES) },
    'an export': { 'p.json': JSON.stringify({ total: 3, handoffs: PACKAGES }) },
    'a file each': Object.fromEntries(PACKAGES.map((sent) => [`${sent.ref}.json`, JSON.stringify(sent)])),
    'tool results': { 'p.jsonl': lines(PACKAGES.map((sent) => ({ status: 'sent', package: sent }))) },
    'results that hold the id': { 'p.jsonl': lines(PACKAGES.map(({ ref, ...sent }) => ({ ref, package: sent }))) },
    'request bodies as text': { 'p.jsonl': lines(PACKAGES.map((sent) => ({ url: '/t', body: JSON.stringify(sent) }))) },
  }),
)('packages are read from %s', async (_, files) => {
  const report = await audited(files);
  expect(report).toMatchObject({ status: 'passed', errors: [], findings: [] });
  expect(report.audit.coverage).toMatchObject({ packages: 3, complete: 1 });
  expect(filled(report)).toEqual({ name: 2, charge: 1 });
  expect(report.audit.coverage.byPackage.map(({ id, empty }) => [id, empty])).toEqual([
    ['H-1', []],
    ['H-2', ['charge']],
    ['H-3', ['name', 'charge']],
  ]);
  expect(JSON.stringify(report)).not.toMatch(/Imogen|Tidewater/);
});

test('a question that applies only sometimes leaves no package incomplete', async () => {
  const charge = { fact: 'charge', when: { kind: 'dispute' } };
  const report = await audited(
    { 'p.jsonl': lines([{ name: 'Ann', charge: 'Cafe' }, { name: 'Bo' }]) },
    asking({ name: { fact: 'name' }, charge }),
  );
  expect(report.audit.coverage).toMatchObject({ packages: 2, complete: 2 });
  expect(filled(report)).toEqual({ name: 2, charge: 1 });
});

test('other JSON is not counted as an empty package', async () => {
  const other = { name: 'shop', version: '1.0.0', scripts: {} };
  const report = await audited(
    { 'p.jsonl': lines([{ name: 'Ann', charge: 'Cafe' }, other, { level: 'info' }, { status: 'refused' }]) },
    asking({ name: { fact: 'name', field: 'name' }, charge: { fact: 'charge' } }),
  );
  expect(report.audit.coverage).toMatchObject({ packages: 1, complete: 1 });
  expect(report.errors.map(({ message }) => message.split(' ')[0])).toEqual([2, 3, 4].map((n) => `data/p.jsonl:${n}`));
});

test('a package may hold a transcript, and a conversation is no package for its slots', async () => {
  const messages = [{ role: 'user', content: 'A person, please.' }];
  const records = [
    { ref: 1, charge_label: 'Cafe', transcript: messages },
    { ref: 2, slots: { charge_label: 'Cafe' }, messages },
  ];
  const report = await audited({ 'p.jsonl': lines(records) }, asking({ charge: { fact: 'charge_label' } }));
  expect(report.audit.coverage).toMatchObject({ packages: 1, complete: 1 });
});

test('a field is found by name, unless two could be it or none is', async () => {
  const sent = { ref: 1, agent: { name: 'Bot' }, to: { post_code: 'N1' }, from: { post_code: 'E2' } };
  const report = await audited(
    { 'p.jsonl': lines([sent, { ref: 2, case: { chargeLabel: 'Cafe' } }]) },
    asking({
      charge: { fact: 'pick(charge_label)' },
      caller: { fact: 'name' },
      where: { fact: 'post_code' },
      consent: { fact: 'consent', alwaysAsk: true },
    }),
  );
  expect(report.audit.coverage).toMatchObject({
    complete: 1,
    questions: [{ id: 'charge', filled: 1, field: 'case.chargeLabel', foundBy: 'name' }],
    unmeasured: ['caller', 'where'],
    whyUnmeasured: { where: 'It could be in to.post_code or from.post_code. Set its `field` in the contract.' },
    alwaysAsked: ['consent'],
  });
});

test('with no field for any question, nothing was checked', async () => {
  const report = await audited({ 'p.jsonl': lines(PACKAGES) }, asking({ order: { fact: 'order_id' } }));
  expect(report).toMatchObject({ status: 'incomplete', audit: { coverage: { complete: 0, unmeasured: ['order'] } } });
});

test('the fixtures show a field and its placeholder, and a summary is not taken for one', async () => {
  const { dir, write, cli } = saved(
    { 'p.jsonl': lines(['Cafe', 'not given'].map((item, ref) => ({ ref, item, summary: 'Mood: none' }))) },
    {
      ...asking({ charge: { fact: 'charge_label' }, mood: { fact: 'mood' } }),
      journeys: {
        full: [{ tool: 'pick', args: { what: 'Tidewater Cafe', how: 'furious' } }, 'transfer'],
        bare: ['transfer'],
      },
      explore: { runs: 0 },
    },
  );
  write({
    'agent/tools.ts': `export const tools = {
      pick: { execute: ({ what, how }, { state }) => void Object.assign(state, { charge_label: what, mood: how }) },
      transfer: { execute: (_, { state }) =>
        ({ package: { item: state.charge_label ?? 'not given', summary: 'Mood: ' + (state.mood ?? 'none') } }) },
    };`,
  });
  cli(['check']);
  expect((await audit({ cwd: dir, paths: ['data'] })).audit.coverage).toMatchObject({
    questions: [{ id: 'charge', filled: 1, field: 'item', foundBy: 'fixtures' }],
    unmeasured: ['mood'],
  });
});

test("the example's fixtures are packages", async () => {
  const report = await audit({ cwd: REPO, paths: ['generated/card-dispute'], contract: 'card-dispute' });
  expect(report.audit.coverage).toMatchObject({ packages: 5, complete: 3, unmeasured: [] });
});

test('the last package with an id counts, and a log neither replaces nor doubles a stored one', async () => {
  const logged = (sent) => log(customer('A person, please.'), result({ package: sent }), result({ package: sent }));
  const files = {
    'a.json': logged({ ref: 'H-1' }),
    'p.jsonl': lines([...PACKAGES, { ref: 'H-3', charge: 'Cafe' }]),
    'y.json': logged({ ref: 'H-2' }),
    'z.json': logged({ ref: 'H-4' }),
  };
  const report = await audited(files);
  expect(report.audit.coverage).toMatchObject({ packages: 4, duplicates: 3, fromLogs: 1 });
  expect(filled(report)).toEqual({ name: 2, charge: 2 });
  const withoutIds = await audited(files, { handoff: { ...CONTRACT.handoff, id: undefined } });
  expect(withoutIds.audit.coverage).toMatchObject({ packages: 4, fromLogs: 0 });
});

test('the counts stay exact when the list of packages is cut short', async () => {
  const many = Array.from({ length: 10_050 }, (_, ref) => ({ ref, charge: ref % 2 ? 'Cafe' : null }));
  const report = await audited({ 'p.jsonl': lines([...many, many[10_049]]) });
  expect(report.audit.coverage).toMatchObject({ packages: 10_050, byPackageOmitted: 50, duplicates: 1 });
  expect(filled(report)).toEqual({ name: 0, charge: 5025 });
});

test('the table of ids keeps apart those that differ only in case', () => {
  const table = new IdTable();
  table.set('aB1', 0);
  table.set('Ab1', 1);
  expect([table.get('aB1'), table.get('ab1'), table.like('Ab1'), table.like('ab1')]).toEqual([
    0,
    undefined,
    [1],
    [0, 1],
  ]);
});

test('the text report says what coverage cannot show', () => {
  expect(saved({ 'p.jsonl': lines(PACKAGES) }).cli(['audit', 'data']).stdout).toContain(
    [
      'Package coverage: 1 of 3 packages fill every measured question',
      '  This shows only that a field is filled, not that it is right or that the desk did not ask.',
      '  name     2 of 3   who.name, named in the contract',
      '  charge   1 of 3   charge, named in the contract',
      '  Empty fields, by package:',
      '    H-2: charge',
      '    H-3: name, charge',
    ].join('\n'),
  );
});
