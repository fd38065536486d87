// Builds dist/. Node takes longer to find and link hundreds of small modules than to run a check, so they are bundled.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { build } from 'esbuild';

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const runEntries = readdirSync('harness/frameworks')
  .map((name) => `frameworks/${name}/run`)
  .filter((entry) => existsSync(`harness/${entry}.ts`));

/** Each process and thread has a bundle of its own, so that it loads few files. */
const BUNDLES = {
  main: ['index', 'vitest', 'fixtures', 'cli/bin'],
  scanner: ['evidence/scan-thread'],
  child: ['run/child/main', ...runEntries],
};

const bundle = ([name, entries]) =>
  build({
    entryPoints: entries.map((entry) => `harness/${entry}.ts`),
    outbase: 'harness',
    outdir: 'dist',
    chunkNames: `chunks/${name}-[name]-[hash]`,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    external: Object.keys({ ...dependencies, ...peerDependencies }),
    // For the CommonJS packages among them.
    banner: {
      js: "import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);",
    },
    metafile: true,
  });

function licenceOf(name) {
  const file = readdirSync(`node_modules/${name}`).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8').trim()}\n`;
}

rmSync('dist/chunks', { recursive: true, force: true });
const built = (await Promise.all(Object.entries(BUNDLES).map(bundle))).map(({ metafile }) => metafile);

const inputs = built.flatMap(({ inputs }) => Object.keys(inputs));
const packages = new Set(inputs.flatMap((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []));
writeFileSync(
  'dist/LICENSES.txt',
  [...packages]
    .sort()
    .map(licenceOf)
    .join(`\n${'-'.repeat(80)}\n\n`),
);

// Two builds can share a version number, so the cache tells them apart by this.
const hash = createHash('sha256');
for (const file of built.flatMap(({ outputs }) => Object.keys(outputs)).sort()) hash.update(readFileSync(file));
writeFileSync('dist/build-id', hash.digest('hex'));

/** What is asynchronous anyway is left to the ES modules, so that there is one copy of it. */
const toModules = {
  name: 'to-modules',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/commands\/check\.js$/ }, () => ({ path: '../index.js', external: true }));
  },
};

// For those who cannot require an ES module: Node before 20.19, Jest, and tsc under node16.
await build({
  entryPoints: ['harness/index.ts', 'harness/fixtures.ts'],
  outdir: 'dist/commonjs',
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  logOverride: { 'empty-import-meta': 'error' },
  plugins: [toModules],
});

// Vitest itself refuses to be required.
writeFileSync(
  'dist/commonjs/vitest.js',
  "exports.testContracts = async (options) => (await import('../vitest.js')).testContracts(options);\n",
);

// The same declarations describe CommonJS when they lie under this package.json.
writeFileSync('dist/commonjs/package.json', '{ "type": "commonjs" }\n');
for (const name of ['index.d.ts', 'fixtures.d.ts', 'vitest.d.ts', 'names.d.ts', 'model'])
  cpSync(`dist/${name}`, `dist/commonjs/${name}`, { recursive: true, filter: (file) => !file.endsWith('.js') });
