import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { REPO } from './support/project.js';

const MAY_IMPORT = {
  model: [],
  promise: [],
  value: ['model'],
  contract: ['model', 'value'],
  scan: ['model', 'value'],
  run: ['model', 'value'],
  probe: ['model', 'value'],
  logs: ['model', 'value'],
  store: ['model', 'value'],
  report: ['model', 'value'],
  rules: ['model', 'value', 'promise'],
  frameworks: ['model', 'value', 'scan'],
};

const imports = globSync('**/*.ts', { cwd: join(REPO, 'harness') }).flatMap((file) =>
  [
    ...readFileSync(join(REPO, 'harness', file), 'utf8').matchAll(
      /^(?:import|export|\}).* from '(.+)';|\bimport\('(.+?)'\)/gm,
    ),
  ].map(([, stated, lazy]) => ({ file, specifier: stated ?? lazy })),
);

test.each(Object.entries(MAY_IMPORT))('%s imports only what lies below it', (folder, allowed) => {
  const own = imports.filter(({ file, specifier }) => file.startsWith(`${folder}/`) && specifier.startsWith('.'));
  const folderOf = ({ file, specifier }) => join(dirname(file), specifier).split('/')[0];
  expect(own.length).toBeGreaterThan(0);
  expect(own.filter((entry) => ![folder, ...allowed].includes(folderOf(entry)))).toEqual([]);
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
