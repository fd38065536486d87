// Builds dist/. Node takes longer to find and link hundreds of small modules than to run a check, so they are bundled.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { basename, join, resolve } from 'node:path';
import { build, transform } from 'esbuild';

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const runEntries = readdirSync('harness/frameworks')
  .map((name) => `frameworks/${name}/run`)
  .filter((entry) => existsSync(`harness/${entry}.ts`));

/** Each process and thread has a bundle of its own, so that it loads few files. */
const BUNDLES = {
  main: ['index', 'vitest', 'fixtures', 'cli/bin'],
  scanner: ['evidence/scan-thread'],
  watcher: ['watch/main'],
  child: ['run/child/main', ...runEntries],
};

const LENT_SESSION = resolve('harness/run/databases/postgres/lent-session.ts');

/** Supabase's server is given deskcheck's own Postgres session, and loses the parts that only migrate or sign in. */
const supabaseServer = {
  name: 'supabase-server',
  setup(bundler) {
    const isOwn = (importer) => importer.includes(join('@supabase', 'lite'));
    bundler.onResolve({ filter: /^@electric-sql\/pglite/ }, ({ importer }) =>
      isOwn(importer) ? { path: LENT_SESSION } : undefined,
    );
    bundler.onResolve({ filter: /^(pgsql-parser|@supabase\/(pg-delta|lite\/sqlite))/ }, () => ({ external: true }));
    // What it logs would be taken for the agent's own output.
    bundler.onLoad({ filter: /@supabase.lite.dist.*\.js$/ }, async ({ path }) => ({
      contents: (await transform(readFileSync(path), { drop: ['console'] })).code,
    }));
  },
};

/**
 * Each part that is loaded on demand splits the chunks that it shares modules with. So all the parts for databases are
 * made to share the same ones, and a child with no database has few files to load.
 */
const fewChunks = {
  name: 'few-chunks',
  setup(bundler) {
    const everything = JSON.stringify(resolve('harness/run/child/main.ts'));
    bundler.onLoad({ filter: /run.databases.(running|\w+.(engine|supabase))\.ts$/ }, ({ path }) => ({
      contents: `import ${everything};${readFileSync(path, 'utf8')}`,
      loader: 'ts',
    }));
  },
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
    external: [...Object.keys({ ...dependencies, ...peerDependencies }), 'pg-native'],
    // For the CommonJS packages among them.
    banner: {
      js: "import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);",
    },
    plugins: [supabaseServer, fewChunks],
    metafile: true,
  });

/** A few packages have their licence only at the end of their README, or only name it. */
function licenceOf([name, folder]) {
  const files = readdirSync(folder);
  const read = (pattern) =>
    files.filter((file) => pattern.test(file)).map((file) => readFileSync(join(folder, file), 'utf8'));
  const [text] = read(/^licen[cs]e/i);
  const inReadme = /^#+ licen[cs]e.*\n([^]*)/im.exec(read(/^readme/i).join())?.[1];
  return `${name}\n\n${(text ?? inReadme ?? JSON.parse(read(/^package\.json$/)).license).trim()}\n`;
}

rmSync('dist/chunks', { recursive: true, force: true });
const built = (await Promise.all(Object.entries(BUNDLES).map(bundle))).map(({ metafile }) => metafile);

// The engines are most of the package, and nobody reads their stack traces.
const ENGINE = /node_modules\/(@supabase\/lite|@sqlite.org|js-redis-server|mingo|pg)\//;
for (const [file, { inputs }] of built.flatMap(({ outputs }) => Object.entries(outputs)))
  if (Object.keys(inputs).some((path) => ENGINE.test(path)))
    writeFileSync(file, (await transform(readFileSync(file), { minify: true, format: 'esm' })).code);

// The engines look for these beside their own code.
for (const file of [
  '@sqlite.org/sqlite-wasm/dist/sqlite3.wasm',
  'lua-redis-wasm/dist/redis_lua.wasm',
  'lua-redis-wasm/dist/redis_lua.mjs',
])
  cpSync(`node_modules/${file}`, `dist/chunks/${basename(file)}`);

const inputs = built.flatMap(({ inputs }) => Object.keys(inputs));
const folders = inputs.map((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)).filter(Boolean);
const packages = new Map(folders.map(([folder, name]) => [name, folder]));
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
