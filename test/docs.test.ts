import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { project, REPO } from './support/project.js';

const names = ['README.md', ...readdirSync(join(REPO, 'docs')).map((name) => `docs/${name}`)];
const pages = names.map((name) => ({ name, text: readFileSync(join(REPO, name), 'utf8') }));
const EXAMPLE = /^<!-- (file|run): (.+) -->\s+```\w*\n([^]*?)```/gm;

test.each(pages.filter(({ text }) => /^<!-- run:/m.test(text)))('the examples in $name do what it says', ({ text }) => {
  const app = project();
  for (const [, kind, target, block] of text.matchAll(EXAMPLE)) {
    if (kind === 'file') app.write({ [target]: block });
    else expect(app.cli(target.split(' ')).stdout).toContain(block);
  }
});

test('every link leads to a file, and the README lists every page', () => {
  const links = pages.flatMap(({ name, text }) =>
    [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) => ({ from: name, to: join(dirname(name), link) })),
  );
  expect(links.filter(({ to }) => !existsSync(join(REPO, to)))).toEqual([]);
  expect(names.slice(1).filter((name) => !links.some(({ from, to }) => from === 'README.md' && to === name))).toEqual(
    [],
  );
});
