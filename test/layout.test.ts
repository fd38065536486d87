import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { ts } from 'ts-morph';
import { expect, test } from 'vitest';
import { frameworks } from '../harness/frameworks/index.js';
import { DATABASES } from '../harness/run/databases/all.js';
import { PRISMA_NEEDS } from '../harness/run/databases/shared/prisma/needs.js';
import { REPO } from './support/project.js';

const BASE = ['model', 'text', 'json', 'notation', 'match', 'guess', 'system'];
const below = (part) => BASE.slice(0, BASE.indexOf(part));

/** What each part of harness/ may import, from the lowest to the highest. */
const MAY_IMPORT = {
  ...Object.fromEntries(BASE.map((part) => [part, below(part)])),
  scan: BASE,
  'run/python': BASE,
  probe: BASE,
  logs: BASE,
  store: BASE,
  watch: BASE,
  'rules/shared': below('system'),
  frameworks: [...BASE, 'scan', 'run/python', 'rules/shared'],
  run: [...BASE, 'scan', 'frameworks'],
  rules: [...below('system'), 'rules/shared', 'frameworks'],
  contract: [...BASE, 'frameworks', 'rules'],
  report: [...BASE, 'store', 'rules/shared', 'rules'],
  explore: [...BASE, 'contract', 'probe', 'rules'],
  mutate: [...BASE, 'probe', 'explore'],
  wording: [...BASE, 'probe', 'explore'],
  evidence: [
    ...BASE,
    'scan',
    'run',
    'probe',
    'frameworks',
    'contract',
    'rules',
    'report',
    'explore',
    'mutate',
    'wording',
  ],
  commands: [
    ...BASE,
    ...['scan', 'run', 'probe', 'logs', 'store', 'rules/shared', 'frameworks', 'contract', 'rules', 'report'],
    ...['explore', 'evidence'],
  ],
  cli: [...BASE, 'scan', 'run', 'store', 'report', 'commands'],
  names: ['frameworks', 'rules'],
  index: ['model', 'names', 'commands'],
  vitest: [...BASE, 'watch', 'report', 'commands'],
  fixtures: [...BASE, 'store'],
};

const partOf = (path) => /^rules\/shared|^run\/python|^[^/.]+/.exec(path.replaceAll('\\', '/'))![0];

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

test('the core reaches a framework only through the list of all', () => {
  const entries = imports
    .filter(({ file, specifier }) => partOf(file) !== 'frameworks' && specifier.includes('/frameworks/'))
    .map(({ specifier }) => specifier.split('/frameworks/')[1]);
  expect(new Set(entries)).toEqual(new Set(['index.js', 'all.js']));
});

test('a framework is a folder with a descriptor and a run entry, and one line', () => {
  const folders = globSync('*', { cwd: join(REPO, 'harness/frameworks'), onlyDirectories: true });
  const names = frameworks.map(({ name }) => name).sort();
  expect(folders.sort()).toEqual([...names, 'shared'].map((name) => `${name}/`));
  expect(names.filter((name) => !sources.includes(`frameworks/${name}/run.ts`))).toEqual([]);
  const listed = imports.filter(({ file }) => file === 'frameworks/all.ts').map(({ specifier }) => specifier);
  expect(listed).toEqual(names.map((name) => `./${name}/index.js`));
});

/** These are English words too, and count only as a whole string. */
const COMMON = ['plain', 'ai'];
const spellings = frameworks
  .flatMap(({ name, source }) => [name, ...(source?.packages ?? [])])
  .filter((spelling) => !COMMON.includes(spelling))
  .map((spelling) => spelling.match(/[a-z]/g).join(' ?'));
const SPELT = new RegExp(`\\b(${spellings.join('|')})\\b`);
const wordsOf = (text) =>
  text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ');
const spells = (text) => SPELT.test(wordsOf(text)) || COMMON.some((word) => text.includes(`'${word}'`));

/** The names, strings and patterns of a source that spell a framework or one of its packages. Comments may. */
function namingAFramework(source) {
  const found = [];
  const visit = (node) => {
    if (node.getChildCount() > 0) ts.forEachChild(node, visit);
    else if (spells(node.getText())) found.push(node.getText());
  };
  if (spells(source)) visit(ts.createSourceFile('source.ts', source, ts.ScriptTarget.Latest, true));
  return found;
}

test('no file outside frameworks/ names a framework in its logic', () => {
  const planted =
    "// Rasa\nif (name === 'plain' || /\\.abl$/.test(file)) throw new LiveKitError(`a ${plain} RasaException`);";
  expect(namingAFramework(planted)).toEqual(["'plain'", '/\\.abl$/', 'LiveKitError', '} RasaException`']);
  const found = sources
    .filter((file) => partOf(file) !== 'frameworks')
    .flatMap((file) =>
      namingAFramework(readFileSync(join(REPO, 'harness', file), 'utf8')).map((text) => `${file}: ${text}`),
    );
  expect(found).toEqual([]);
});

test("nor does one of the Python worker's", () => {
  const files = globSync('python/**/*.py', { cwd: REPO });
  const naming = files.filter((file) => SPELT.test(wordsOf(readFileSync(join(REPO, file), 'utf8'))));
  expect(new Set(naming.map(dirname))).toEqual(new Set(['python/deskcheck_worker/frameworks/rasa']));
});

test('every search for files goes through the one that watch mode hears of', () => {
  const direct = imports.filter(({ file, specifier }) => specifier === 'tinyglobby' && partOf(file) !== 'system');
  expect(direct).toEqual([]);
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
  // The user adds these for a database, and only their types are imported.
  const optional = Object.keys({ ...DATABASES.postgres.needs, ...PRISMA_NEEDS });
  const present = ['deskcheck', ...optional, ...Object.keys({ ...dependencies, ...peerDependencies }), ...bundled];
  expect(packages.filter((name) => !present.includes(/^(@[^/]+\/)?[^/]+/.exec(name)![0]))).toEqual([]);
});
