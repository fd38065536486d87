import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts', 'specs/**/*.spec.ts'],
    setupFiles: ['test/support/setup.ts'],
    // Most tests start a child process, and some a whole command line.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    env: { OPENAI_AGENTS_DISABLE_TRACING: '1' },
  },
});
