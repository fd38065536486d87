import { createRequire } from 'node:module';

// This is `#ts-morph`. An `import` would first have Node search the package's source for export names.
const tsMorph = createRequire(import.meta.url)('ts-morph') as typeof import('ts-morph');

// A copy, since each of the original's members is a getter, and the scan reads them millions of times.
export const ts = { ...tsMorph.ts };
