import type { Contract } from '../../model/contract.js';
import { written } from '../../notation/written.js';

const WIDTHS = [120, 160, 240, 480, 100_000];
const MOST_LINES = 17;

/** The draft is one screen long, if need be with longer lines. */
export function printContract(contract: Contract): string {
  const filled = Object.entries(contract).filter(
    ([, value]) => value === true || (value && Object.keys(value).length > 0),
  );
  const texts = WIDTHS.map((width) => written(Object.fromEntries(filled), width, '', width));
  const text = texts.find((each) => each.split('\n').length <= MOST_LINES) ?? texts.at(-1);
  return `import { defineContract } from 'deskcheck';\n\nexport default defineContract(${text});\n`;
}

/** The Vitest file. */
export const SPEC = `/* eslint-disable */
// @ts-nocheck: Vitest compiles this file, whatever module system tsconfig.json names.
import { testContracts } from 'deskcheck/vitest';

await testContracts();
`;
