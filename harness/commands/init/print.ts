import type { Contract } from '../../model/contract.js';
import { written } from '../../notation/written.js';

const WIDTH = 120;

export function printContract(contract: Contract): string {
  const filled = Object.entries(contract).filter(
    ([, value]) => value === true || (value && Object.keys(value).length > 0),
  );
  const text = written(Object.fromEntries(filled), WIDTH, '', WIDTH);
  return `import { defineContract } from 'deskcheck';\n\nexport default defineContract(${text});\n`;
}

/** The Vitest file. */
export const SPEC = `/* eslint-disable */
// @ts-nocheck: Vitest compiles this file, whatever module system tsconfig.json names.
import { testContracts } from 'deskcheck/vitest';

await testContracts();
`;
