import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { REPO } from './support/project.js';

const BASE = ['model', 'value', 'system'];

/** What each folder and file at the top of harness/ may import, from the lowest to the highest. */
const MAY_IMPORT = {
  model: [],
  promise: [],
  value: ['model'],
  system: ['model', 'value'],
  contract: BASE,
  scan: ['model', 'value'],
  run: BASE,
  probe: ['model', 'value'],
  logs: BASE,
  store: ['model', 'value'],
  report: BASE,
  rules: ['model', 'value', 'promise'],
  frameworks: [...BASE, 'scan'],
  explore: ['model', 'value', 'contract', 'probe', 'rules'],
  mutate: ['model', 'value', 'probe', 'explore'],
  gather: [...BASE, 'contract', 'scan', 'run', 'probe', 'store', 'report', 'rules', 'frameworks', 'explore', 'mutate'],
  init: [...BASE, 'contract', 'run', 'probe', 'store', 'frameworks', 'explore', 'gather'],
  audit: [...BASE, 'promise', 'contract', 'logs', 'store', 'report', 'rules', 'frameworks', 'gather'],
  check: [...BASE, 'contract', 'probe', 'store', 'report', 'rules', 'gather'],
  cli: [...BASE, 'run', 'store', 'report', 'rules', 'frameworks', 'gather', 'init', 'audit', 'check'],
  index: ['model', 'check'],
  vitest: [...BASE, 'report', 'check'],
  fixtures: [...BASE, 'store'],
};

const partOf = (path) => path.split(/[/\\.]/)[0];

const sources = globSync('**/*.ts', { cwd: join(REPO, 'harness') });
const imports = sources.flatMap((file) =>
  [
    ...readFileSync(join(REPO, 'harness', file), 'utf8').matchAll(
      /^(?:import|export|\}).* from '(.+)';|\bimport\('(.+?)'\)/gm,
    ),
  ].map(([, stated, lazy]) => ({ file, specifier: stated ?? lazy })),
);

test('every part of the source has its place in one order, so no two can import each other', () => {
  const parts = Object.keys(MAY_IMPORT);
  expect(new Set(sources.map(partOf))).toEqual(new Set(parts));
  for (const [at, part] of parts.entries())
    expect(parts.slice(0, at)).toEqual(expect.arrayContaining(MAY_IMPORT[part]));
});

test.each(Object.entries(MAY_IMPORT))('%s imports only what lies below it', (part, allowed) => {
  const own = imports.filter(({ file, specifier }) => partOf(file) === part && specifier.startsWith('.'));
  const targetOf = ({ file, specifier }) => partOf(join(dirname(file), specifier));
  expect(own.length).toBeGreaterThan(0);
  expect(own.filter((entry) => ![part, ...allowed].includes(targetOf(entry)))).toEqual([]);
});

test('the rules and the types import no package, not even from Node', () => {
  expect(imports.filter(({ file, specifier }) => /^(rules|model)\//.test(file) && !specifier.startsWith('.'))).toEqual(
    [],
  );
});

test('every package that the source imports is installed with it, or bundled under its licence', () => {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(REPO, 'package.json'), 'utf8'));
  const packages = imports.map(({ specifier }) => specifier).filter((specifier) => !/^(\.|#|node:)/.test(specifier));
  const bundled = readFileSync(join(REPO, 'dist/LICENSES.txt'), 'utf8').split('\n');
  const present = ['deskcheck', ...Object.keys({ ...dependencies, ...peerDependencies }), ...bundled];
  expect(packages.filter((name) => !present.includes(name.replace(/^deskcheck\/.*/, 'deskcheck')))).toEqual([]);
});
