import { createRequire } from 'node:module';

// This is `#ts-morph`. Importing the package would first have Node search all its source for export names, which costs
// as much as loading it. The scan uses only its compiler, which its core package keeps in a file apart from the wrappers.
const fromTsMorph = createRequire(createRequire(import.meta.url).resolve('ts-morph'));
const fromCore = createRequire(fromTsMorph.resolve('@ts-morph/common'));

// A copy, since each of the original's members is a getter, and the scan reads them millions of times.
export const ts = { ...(fromCore('./typescript.js') as typeof import('ts-morph').ts) };
