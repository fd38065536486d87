import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect } from 'vitest';
import { project, REPO } from './project.js';

export const names = ['README.md', ...globSync('docs/**/*.md', { cwd: REPO })];
export const pages = names.map((name) => ({ name, text: readFileSync(join(REPO, name), 'utf8') }));
const EXAMPLE = /^<!-- (file|run): (.+) -->\s+```\w*\n([^]*?)```/gm;

const runnable = pages.filter(({ text }) => /^<!-- run:/m.test(text));
const needsMore = ({ text }) =>
  /framework: '(?!plain'|abl')/.test([...text.matchAll(EXAMPLE)].map(([all]) => all).join());

/** The pages whose examples need only Node, and those whose examples run an SDK or Python. */
export const plainPages = runnable.filter((page) => !needsMore(page));
export const frameworkPages = runnable.filter(needsMore);

export function runExamples({ text }: { text: string }) {
  const app = project();
  for (const [, kind, target, block] of text.matchAll(EXAMPLE)) {
    if (kind === 'file') app.write({ [target]: block });
    else expect(app.cli(target.split(' ')).stdout).toContain(block);
  }
}
