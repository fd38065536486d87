import { createRequire } from 'node:module';

// This is `#ts-morph`. Importing the package would first have Node search all its source for export names, which costs
// as much as loading it.
export const { ts } = createRequire(import.meta.url)('ts-morph') as typeof import('ts-morph');
