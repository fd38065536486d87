import { dirname } from 'node:path';
import { unique } from '../../json/lists.js';
import type { Contract } from '../../model/contract.js';
import { written } from '../../notation/written.js';
import { fromSpecs } from './candidates.js';

const WIDTHS = [120, 160, 240, 480, 100_000];
const MOST_LINES = 17;
const SOURCE = '*.{ts,tsx,mts,cts,js,mjs,cjs}';

/** The draft is one screen long, if need be with longer lines. */
export function printContract(contract: Contract): string {
  const filled = Object.entries(contract).filter(
    ([, value]) => value === true || (value && Object.keys(value).length > 0),
  );
  const texts = WIDTHS.map((width) => written(Object.fromEntries(filled), width, '', width));
  const text = texts.find((each) => each.split('\n').length <= MOST_LINES) ?? texts.at(-1);
  return `import { defineContract } from 'deskcheck';\n\nexport default defineContract(${text});\n`;
}

/** The Vitest file. `files` are the agent's own modules. */
export function printSpec(files: string[], cwd: string): string {
  const kinds = files.some((file) => file.endsWith('.py')) ? '*.{py,yml,md}' : SOURCE;
  const folders = unique(files.map((file) => dirname(fromSpecs(cwd, file))));
  const outermost = folders.filter(
    (folder) => !folders.some((other) => !other.endsWith('.') && folder.startsWith(`${other}/`)),
  );
  const patterns = outermost.map(
    (folder) => `${folder.replace(/[()[\]{}]/g, '\\$&')}/${folder.endsWith('.') ? '' : '**/'}${kinds}`,
  );
  return `/* eslint-disable */
// @ts-nocheck: Vitest compiles this file, whatever module system tsconfig.json names.
import { testContracts } from 'deskcheck/vitest';

// The tools run in another process, so watch mode learns of their source only from this.
import.meta.glob(${written([...patterns, './**/*.{contract.ts,approved.json}'], WIDTHS[0], '', 50)}, { query: '?raw', eager: true });

await testContracts();
`;
}
