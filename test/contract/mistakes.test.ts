import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadContract } from '../../harness/contract/load.js';
import { locateContracts } from '../../harness/contract/locate.js';
import { project } from '../support/project.js';

const AGENT = `agent: { framework: 'plain', module: '../tools.ts' }`;

function load(source: string, files = {}) {
  const { dir } = project({ 'specs/desk.contract.ts': source, ...files });
  return loadContract(join(dir, 'specs/desk.contract.ts'), dir);
}

test.each([
  [
    `agent: '../tools.ts'`,
    'agent: expected { framework, module, export, root, handlers, dispatch, tools, signature, store, memory, python, ownProcess }, received string',
  ],
  [`${AGENT}, journeys: [['a']]`, 'journeys: expected { name: value }, received array'],
  [`${AGENT}, journeys: { a: 'transfer' }`, 'journeys.a: expected array or { start, backend, steps }'],
  [`${AGENT}, journeys: { a: [{ tool: 'a', arg: {} }] }`, 'journeys.a.0.arg: unknown field. Did you mean "args"?'],
  [
    `${AGENT}, journeys: { a: [{ set: { tier: 1 } }] }`,
    'journeys.a: a step sets "tier", which the model may not set. Call the tool that writes it, or add it to modelSets.',
  ],
  [
    `${AGENT}, journeys: { 'a b': ['a'], 'A-B': ['a'] }`,
    'journeys.A-B: "a b" has the same fixture, a-b.json. Rename one.',
  ],
  [
    `${AGENT}, handoff: { tool: 'a', package: 'package' }`,
    'handoff.package: expected { result, optional } or { request, path, optional } or { file, optional } or { call, arg, path, optional } or { table, optional } or { standIn, optional } or { receiver, optional } or array',
  ],
  [`${AGENT}, start: { at: new Date() }`, 'start.at: expected plain JSON, with no undefined, Date, Map or function'],
  [
    `${AGENT}, backend: { 'https://desk.example': {} }`,
    'backend.https://desk.example: write a method and a URL, as in "POST https://desk.example/tickets"',
  ],
  [`${AGENT}, rules: { 'fact-lost': 'warn' }`, 'rules.fact-lost: expected one of "off", "advice", "warning", "error"'],
  [`${AGENT}, rules: { 'fact-lots': 'off' }`, 'there is no rule "fact-lots". Did you mean "fact-lost"?'],
  [
    `${AGENT}, allow: ['localhost']`,
    `allow: "localhost" would match nothing. Write a host and port ("localhost:5432"), a socket's path, "exec name", "addon name" or "worker".`,
  ],
])('{ %s } is explained', async (fields, mistake) => {
  await expect(load(`export default { ${fields} }`)).rejects.toHaveProperty(
    'message',
    `specs/desk.contract.ts is not a valid contract:\n  ${mistake}`,
  );
});

test.each([
  ['', 'it has no default export. Write export default { agent: ... }'],
  ['export const contract = {}', 'it has no default export. Write export default { agent: ... }'],
  ['export default { a: 1\nb: 2 }', 'Expected "}" but found a word (specs/desk.contract.ts:2)'],
  [
    `export default { journeys: { a: ['x'],\na: ['y'] } }`,
    'Duplicate key "a" in object literal (specs/desk.contract.ts:2)',
  ],
  ['export default await {}', 'a contract cannot use await (specs/desk.contract.ts:1)'],
])('%j cannot be loaded', async (source, cause) => {
  await expect(load(source)).rejects.toHaveProperty('message', `specs/desk.contract.ts cannot be loaded: ${cause}`);
});

test.each([
  `import { defineContract, type Contract } from 'deskcheck'; export default defineContract({ ${AGENT} } satisfies Contract)`,
  `export default defineContract({ ${AGENT} })`,
  `import shared from './shared.js'; export default { ...shared }`,
  `module.exports = { ${AGENT} }`,
])('%s loads', async (source) => {
  const spec = await load(source, { 'specs/shared.ts': `export default { ${AGENT} }` });
  expect(spec).toMatchObject({ id: 'desk', agent: { module: '../tools.ts' } });
});

test('a contract is named by its file, its folder or its id', async () => {
  const { dir } = project({ 'specs/cards/desk.contract.ts': '', 'specs/loans.contract.js': '' });
  for (const name of ['specs/cards/desk.contract.ts', 'specs/cards', 'desk'])
    expect((await locateContracts([name], dir)).files).toEqual([join(dir, 'specs/cards/desk.contract.ts')]);
  await expect(locateContracts(['loan'], dir)).rejects.toThrow('There is no contract "loan". Did you mean "loans"?');
});
