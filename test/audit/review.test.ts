import { expect, test } from 'vitest';
import { audited, CONTRACT, lines } from './handoffs.js';

const PACKAGES = lines([
  { ref: 'H-1', who: { name: 'Ann' }, charge: 'Cafe' },
  { ref: 'H-2', who: { name: 'Bo' } },
  { ref: '007', charge: 'Taxi' },
]);
const ROWS = [
  ['H-9', 'Which charge is it?'],
  ['H-1', 'Can I take your name?'],
  ['H-1', 'Was it the café, or the bar?'],
  ['H-2', 'Which charge is it?'],
  ['007', ''],
];
const HEADER = ['handoff id', 'question'];
const csv = (rows, delimiter = ',') =>
  rows.map((row) => `${row.map((cell) => (cell.includes(delimiter) ? `"${cell}"` : cell)).join(delimiter)}\n`).join('');
const CLEAN = csv([HEADER, ...ROWS]);
const reviewed = (sheet, changes = {}, packages = PACKAGES) =>
  audited({ 'p.jsonl': packages, 'calls.csv': sheet }, changes);

const UNJOINED = {
  code: 'sheet-unjoined',
  message:
    'data/calls.csv has 1 id that joined no package, so the call review leaves out those calls. Correct the sheet, or add their packages.',
};
const EXPECTED = {
  handoffs: 3,
  handoffsWithRepeat: 1,
  questions: [
    { id: 'name', ask: 'Can I take your name?', filled: 2, asked: 1, repeated: 1 },
    { id: 'charge', ask: 'Which charge is it?', filled: 2, asked: 1, repeated: 0 },
  ],
  unlisted: [{ question: 'Was it the café, or the bar?', times: 1, handoffs: ['H-1'] }],
  unjoined: ['H-9'],
  unmeasured: [],
  damaged: [],
};

test.each([
  ['nothing odd', CLEAN],
  ['semicolons', csv([HEADER, ...ROWS], ';')],
  ['tabs', csv([HEADER, ...ROWS], '\t')],
  ['a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['Windows-1252', Buffer.from(CLEAN, 'latin1')],
  ['a sep= line', `sep=;\n${csv([HEADER, ...ROWS], ';')}`],
  ['title rows', `Call review, May\nReviewer,name\n\n${CLEAN}`],
  ['a title that reads like a header', `Handoff,questions for week 19\n${CLEAN}`],
  ['empty rows', CLEAN.replaceAll('\n', '\n,\n\n')],
  ['other letter case', CLEAN.replace('handoff id,question', 'HANDOFF_ID,Question').replace('H-1,Can I', 'h-1,CAN i')],
  [
    'ids and listed names for questions',
    CLEAN.replace('Can I take your name?', 'Name').replaceAll('Which charge is it?', 'disputed-charge'),
  ],
  [
    'more columns, reordered',
    csv([['No', 'Asked by', 'Desk asked', 'Call'], ...ROWS.map(([id, asked], at) => [`${at + 5}`, 'Kim', asked, id])]),
  ],
  ['a header in other words', csv([['Vorgang', 'Wortlaut'], ...ROWS])],
  ['no header', csv(ROWS)],
  ['a row of totals', `${CLEAN}Total:,4\n`],
  ['a # before an id', CLEAN.replace('H-2', '#H-2')],
  ['a title and no header', `Review of 3 May\n${csv(ROWS)}`],
  ['a header that is repeated', `${CLEAN}${csv([HEADER])}`],
  ['a comma left unquoted', CLEAN.replaceAll('"', '')],
  ['spaces around cells', CLEAN.replace(/^([^,]*),/gm, ' $1 , ')],
  ['lost leading zeros', CLEAN.replace('007', '7')],
  ['"none" for no question', CLEAN.replace('007,', '007,None')],
  ['a row entered twice', `${CLEAN}h-1,your name\n`],
  [
    'a column for each question',
    csv([['id', 'Question 1', 'Question 2'], ROWS[0], [...ROWS[1], ROWS[2][1]], ...ROWS.slice(3)]),
  ],
])('a sheet with %s gives the clean result', async (_, sheet) => {
  const { status, errors, findings, audit } = await reviewed(sheet);
  expect({ status, errors, findings }).toEqual({ status: 'incomplete', errors: [UNJOINED], findings: [] });
  const lower = (value) => JSON.parse(JSON.stringify(value).replaceAll('"h-1"', '"H-1"'));
  expect(lower(audit.review)).toEqual(EXPECTED);
});

test.each([
  [Buffer.from('PK\x03\x04\x14\0'), 'it is a workbook, not text. Save it as CSV UTF-8.'],
  ['', 'it needs two columns, the handoff id and the question that the desk asked.'],
  ['handoff id,question\n', 'it has no rows under its header.'],
  [`${CLEAN},name\n`, 'line 7 has a question and no handoff id. Give the id on every row.'],
  [`${CLEAN}H-1,"name\nH-2,name\n`, 'a quotation mark on line 7 is never closed.'],
  [
    'H-1,name,charge\nH-2,charge,name\n',
    'column 2 and column 3 could each hold the question that the desk asked. Head one column "question".',
  ],
  [
    'from,to,question\nH-1,H-2,name\n',
    '"from" and "to" could each hold the id of a package. Head one column "handoff id".',
  ],
])('an unreadable sheet is named with its cause (%#), and the packages still count', async (sheet, cause) => {
  const { status, errors, audit } = await reviewed(sheet);
  expect(errors.map(({ message }) => message)).toEqual([
    `data/calls.csv cannot be read as a call-review sheet: ${cause}`,
  ]);
  expect([status, audit.review, audit.coverage.packages]).toEqual(['incomplete', undefined, 3]);
});

test('a sheet with nothing to join cannot be checked', async () => {
  const reports = [
    await audited({ 'calls.csv': CLEAN }),
    await reviewed(CLEAN, { handoff: { ...CONTRACT.handoff, id: undefined } }),
    await reviewed('id,question\nX-1,name\n'),
  ];
  expect(reports.map(({ status, errors }) => [status, errors.map(({ message }) => message)])).toEqual([
    ['incomplete', [expect.stringContaining('no package was read')]],
    ['incomplete', [expect.stringContaining('Set handoff.id')]],
    ['incomplete', [expect.stringContaining('No id in data/calls.csv is that of a package')]],
  ]);
});

test('an id that a spreadsheet damaged past repair is named, and never guessed', async () => {
  const packages = lines(['07', '007', '1234567890123456'].map((ref) => ({ ref, charge: 'Cafe' })));
  const { audit } = await reviewed('id,question\n07,charge\n7,charge\n1.23457E+15,charge\n', {}, packages);
  expect(audit.review).toMatchObject({ handoffs: 1, damaged: [{ id: '7' }, { id: '1.23457E+15' }] });
});

test('a question with no field, or one that is always asked, is never a repeat', async () => {
  const questions = {
    name: { ...CONTRACT.questions.name, alwaysAsk: true },
    charge: CONTRACT.questions.charge,
    order: { ask: 'Which order?', fact: 'order_id' },
  };
  const { audit } = await reviewed('id,question\nH-1,name; order\n', { questions });
  expect(audit.review).toMatchObject({
    handoffsWithRepeat: 0,
    questions: [{ id: 'name', asked: 1, repeated: 0 }, { id: 'charge' }],
    unmeasured: [{ id: 'order', asked: 1 }],
  });
});
