import { createRequire } from 'node:module';

// Importing it would first have Node search all its source for export names.
export const { build } = createRequire(import.meta.url)('esbuild') as typeof import('esbuild');
