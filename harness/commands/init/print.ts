import { dirname } from 'node:path';
import { unique } from '../../json/lists.js';
import type { Contract } from '../../model/contract.js';
import { fromSpecs } from './candidates.js';

const WIDTH = 120;
const SOURCE = '*.{ts,tsx,mts,cts,js,mjs,cjs}';

function quoted(text: string): string {
  return `'${JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}

function keyOf(key: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : quoted(key);
}

/** A value as TypeScript, on one line if it fits after `used` characters. */
function literal(value: unknown, indent: string, used: number): string {
  if (typeof value === 'string') return quoted(value);
  if (typeof value !== 'object' || value === null) return String(value);
  const isList = Array.isArray(value);
  const entries = Object.entries(value).filter(([, part]) => part !== undefined);
  const parts = (inner: string, start: number): string[] =>
    entries.map(([key, part]) => {
      const label = isList ? '' : `${keyOf(key)}: `;
      return label + literal(part, inner, start + label.length);
    });
  const flat = isList
    ? `[${parts('', -Infinity).join(', ')}]`
    : entries.length > 0
      ? `{ ${parts('', -Infinity).join(', ')} }`
      : '{}';
  if (used + flat.length < WIDTH) return flat;
  const inner = `${indent}  `;
  return [
    isList ? '[' : '{',
    ...parts(inner, inner.length).map((part) => `${inner}${part},`),
    indent + (isList ? ']' : '}'),
  ].join('\n');
}

export function printContract(contract: Contract): string {
  const filled = Object.entries(contract).filter(([, value]) => value && Object.keys(value).length > 0);
  return `import { defineContract } from 'deskcheck';\n\nexport default defineContract(${literal(Object.fromEntries(filled), '', WIDTH)});\n`;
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
import.meta.glob(${literal([...patterns, './**/*.{contract.ts,approved.json}'], '', 50)}, { query: '?raw', eager: true });

await testContracts();
`;
}
