// Builds dist/. Node takes longer to find and link hundreds of small modules than to run a check, so they are bundled.
import { readdirSync, readFileSync, rmSync, writeFileSync, existsSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { build } from 'esbuild';

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const runEntries = readdirSync('harness/frameworks')
  .map((name) => `frameworks/${name}/run`)
  .filter((entry) => existsSync(`harness/${entry}.ts`));

/** Each process and thread has a bundle of its own, so that it loads few files. */
const BUNDLES = {
  main: ['index', 'vitest', 'fixtures', 'cli/bin'],
  child: ['run/child/main', ...runEntries],
  scanner: ['gather/scan-thread'],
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
