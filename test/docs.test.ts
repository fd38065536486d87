import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { names, pages, plainPages, runExamples } from './support/docs.js';
import { REPO } from './support/project.js';

test.each(plainPages)('the examples in $name do what it says', runExamples);

const prose = (text: string) => text.replace(/^```[^]*?^```/gm, '');

/** The anchors that GitHub gives a page's headings. */
const anchorsIn = (text: string) =>
  [...prose(text).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const links = pages.flatMap(({ name, text }) =>
  [...prose(text).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, file, anchor]) => ({
    from: name,
    to: file ? join(dirname(name), file) : name,
    anchor,
  })),
);

test('every link leads to a file, and to a heading if it names one', () => {
  const leads = ({ to, anchor }) =>
    existsSync(join(REPO, to)) && (!anchor || anchorsIn(readFileSync(join(REPO, to), 'utf8')).includes(anchor));
  expect(links.filter((link) => !leads(link))).toEqual([]);
});

test("every page is listed in the README, or in its folder's", () => {
  const isListed = (name: string) =>
    links.some(({ from, to }) => to === name && ['README.md', join(dirname(name), 'README.md')].includes(from));
  expect(names.slice(1).filter((name) => !isListed(name))).toEqual([]);
});

test('every page that the source names exists', () => {
  const named = globSync('harness/**/*.ts', { cwd: REPO }).flatMap(
    (file) => readFileSync(join(REPO, file), 'utf8').match(/\bdocs\/[\w/-]+\.md/g) ?? [],
  );
  expect(named).toContain('docs/rules.md');
  expect(named.filter((name) => !names.includes(name))).toEqual([]);
});

test('what a new user must read is under 4,000 words', () => {
  const first = pages.filter(({ name }) => ['README.md', 'docs/start.md', 'docs/contract.md'].includes(name));
  expect(first).toHaveLength(3);
  expect(first.flatMap(({ text }) => text.match(/\S*\w\S*/g)).length).toBeLessThan(4000);
});
