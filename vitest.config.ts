import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig, type Plugin } from 'vitest/config';

const ALL = ['test/**/*.test.ts', 'specs/**/*.spec.ts'];
/** The tests that need an SDK, Python, a browser, a native addon or an install, and the long runs of the examples. */
const INTEGRATION = ['test/**/*.integration.test.ts', 'specs/**/*.integration.spec.ts'];

const MANIFEST = fileURLToPath(new URL('test/packages/package.json', import.meta.url));
const packages = Object.keys(JSON.parse(readFileSync(MANIFEST, 'utf8')).dependencies);

/** Lets an integration test import from test/packages, wherever the test lies. */
const fromPackages: Plugin = {
  name: 'from-packages',
  enforce: 'pre',
  resolveId(id, importer) {
    const isListed = packages.some((name) => id === name || id.startsWith(`${name}/`));
    return isListed && importer?.includes('.integration.') ? this.resolve(id, MANIFEST) : null;
  },
};

export default defineConfig({
  test: {
    setupFiles: ['test/support/setup.ts'],
    // The harness and the scanner's thread take longer to load than most files take to run, so a worker keeps them.
    isolate: false,
    // A worker spends part of its time waiting for a child or the disk, and one more fills those gaps.
    maxWorkers: availableParallelism() + 1,
    // Most tests start a child process, and some a whole command line.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    env: { OPENAI_AGENTS_DISABLE_TRACING: '1' },
    projects: [
      { extends: true, test: { name: 'fast', include: ALL, exclude: [...configDefaults.exclude, ...INTEGRATION] } },
      {
        extends: true,
        plugins: [fromPackages],
        // An SDK that a test imports may patch globals, so here each file has a process of its own.
        test: { name: 'integration', include: INTEGRATION, isolate: true, provide: { isIntegration: true } },
      },
    ],
  },
});
