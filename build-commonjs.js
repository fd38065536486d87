// Builds dist/commonjs/, for those who cannot require an ES module: Node before 20.19, Jest, and tsc under node16.
import { cpSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/** What is asynchronous anyway is left to the ES modules, so that there is one copy of it. */
const toModules = {
  name: 'to-modules',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/check\.js$/ }, () => ({ path: '../index.js', external: true }));
  },
};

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
for (const name of ['index.d.ts', 'fixtures.d.ts', 'vitest.d.ts', 'model'])
  cpSync(`dist/${name}`, `dist/commonjs/${name}`, { recursive: true, filter: (file) => !file.endsWith('.js') });
