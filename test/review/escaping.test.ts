import fc from 'fast-check';
import { expect, test } from 'vitest';
import { visible, type Block, type Document } from '../../harness/report/review/document.js';
import { toHtml, toMarkdown } from '../../harness/report/review/index.js';
import { parseMarkdown, textOf } from './support.js';

const PIECES = [
  ...'\\`*_[]()<>&|~#!$-+=:@."\' \t\n\r\0\u001b\u0085\u202e\u2066\u2028\ud800é😀a1',
  ...['```', '\n\n', '    ', '---', '1. ', '- [x] ', '\\|', '&amp;', '&#60;', '[^1]', '[!NOTE]', '<br>', '<!--'],
  ...['<script>', '</pre>', '<img src=x>', '[a](b)', '![a](b)', '[a]: b', 'https://a.example', 'www.a.example'],
  ...['ann@a.example', '@octocat', '#12', 'GH-12', ':smile:', '$x$'],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(''));

/** Every place in a document that takes text. */
function documentOf(a: string, b: string): Document {
  const status = { tone: 'bad', label: a } as const;
  const blocks: Block[] = [
    { kind: 'paragraph', text: [a, b, 'z'] },
    { kind: 'note', text: [{ code: a }, { code: b }, 'z'] },
    { kind: 'quote', text: [a, { code: b }, 'z'] },
    { kind: 'verbatim', text: `${a}z` },
    {
      kind: 'list',
      items: [
        [a, 'z'],
        [{ code: b }, a, 'z'],
      ],
    },
    { kind: 'steps', steps: [{ text: [a, 'z'], how: ['z', b] }] },
    {
      kind: 'table',
      columns: [a, b],
      rows: [
        [{ code: a }, b],
        [a, [b, { code: a }]],
      ],
    },
    { kind: 'figures', figures: [{ label: a, value: b, note: `${a}z`, status }] },
    { kind: 'chains', stages: [a, b], chains: [{ boxes: [{ code: a }, b], markAt: 1, status, note: b }] },
    { kind: 'cards', cards: [{ title: b, status, blocks: [] }] },
    { kind: 'columns', columns: [{ kind: 'section', title: a, blocks: [] }] },
  ];
  return { title: a, verdict: status, lead: [], signing: [], sections: [{ kind: 'section', title: b, blocks }] };
}

const tagsOf = (html: string) => html.match(/<\/?[^\s>]*/g)!.filter((tag) => !/^<\/?(code|w?br|samp)$/.test(tag));
const squeezed = (text: string) => text.replace(/\s/g, '');
const bodyOf = (html: string) => html.slice(html.indexOf('<body>'));

test.each([
  ['HTML', (document: Document) => bodyOf(toHtml(document))],
  ['Markdown', (document: Document) => parseMarkdown(toMarkdown(document))],
])('any text stays text in %s', (_, render) => {
  const plain = render(documentOf('\u2460', '\u2461'));
  fc.assert(
    fc.property(hostile, hostile, (a, b) => {
      const html = render(documentOf(a, b));
      expect(tagsOf(html)).toEqual(tagsOf(plain));
      const wanted = textOf(plain).replace(/[\u2460\u2461]/g, (mark) => visible(mark === '\u2460' ? a : b));
      expect(squeezed(textOf(html))).toBe(squeezed(wanted));
      expect(html).not.toMatch(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/u);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('what GitHub would turn into a mention, a link or an emoji is only ever in code', () => {
  fc.assert(
    fc.property(hostile, hostile, (a, b) => {
      const outside = parseMarkdown(toMarkdown(documentOf(a, b))).replace(/<code[^]*?<\/code>/g, ' ');
      expect(textOf(outside)).not.toMatch(/@|#\d|\bGH-\d|:\/\/|:\w+:|\$/);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a character that would reorder or hide text is spelt out, and other scripts are left alone', () => {
  expect(visible('a\u202eb\u001b[0m\r\nשלום 👨‍👩‍👧')).toBe('a\\u202eb\\u001b[0m\nשלום 👨‍👩‍👧');
});
