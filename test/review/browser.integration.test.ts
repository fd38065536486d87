import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Browser } from 'playwright-core';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { agentFiles } from '../support/agent.js';
import { needs } from '../support/optional.js';
import { project } from '../support/project.js';
import { agent, screen } from './support.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const MARKUP = '</pre><img src="x.png" onerror="document.title=1"><script>document.title=1</script><b>Lisbon</b>';

const executablePath =
  process.env.CHROMIUM_PATH ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((dir) => NAMES.map((name) => join(dir, name)))
    .find(existsSync);
let browser: Browser | undefined;

beforeEach(async (context) => {
  needs(context, 'REQUIRE_BROWSER', !executablePath && 'No Chromium was found. Put it on PATH, or set CHROMIUM_PATH.');
  browser ??= await chromium.launch({ executablePath, args: OFFLINE });
});
afterAll(() => browser?.close());

/** An agent that passes on the city and loses the tier, with markup in all that a user can write. */
const HOSTILE = agent({
  city: MARKUP,
  start: { tier: 'gold' },
  questions: {
    city: { ask: MARKUP, fact: 'city' },
    tier: { ask: 'Tier?'.repeat(40), fact: 'tier', field: 'tier' },
  },
  wording: { offer: { spoken: 'before', source: { text: MARKUP }, promises: ['city', 'tier'] } },
  ...screen('`City  ${sent.city}`'),
});

async function open(options = {}, given = HOSTILE, status = 1) {
  const app = project(agentFiles(given));
  if (status === 0) app.cli(['approve']);
  expect(app.cli(['check', '--reporter', 'html', '--output', 'review.html']).status).toBe(status);
  const page = await browser!.newPage(options);
  onTestFinished(() => page.close());
  const events: string[] = [];
  page.on('request', (request) => events.push(request.url()));
  page.on('console', (message) => events.push(message.text()));
  const url = pathToFileURL(join(app.dir, 'review.html')).href;
  await page.goto(url);
  return { page, events, url };
}

test('markup in a customer’s text shows as text, and the page loads and runs nothing', async () => {
  const { page, events, url } = await open();
  expect(await page.title()).toBe('Launch review: desk');
  expect(await page.locator('blockquote').innerText()).toBe(MARKUP);
  expect(await page.locator('.beside pre').innerText()).toBe(`City  ${MARKUP}`);
  expect(await page.locator('img, script, b').count()).toBe(0);
  expect(events).toEqual([url]);

  await page.evaluate(
    `document.body.append(Object.assign(document.createElement('script'), { text: 'document.title = 1' }))`,
  );
  expect(await page.title()).toBe('Launch review: desk');
});

test('with scripts off, the verdict leads, and the break is drawn between the memory and the field', async () => {
  const { page } = await open({ javaScriptEnabled: false });
  expect(await page.getByRole('heading', { level: 2 }).first().innerText()).toContain('Not ready to launch');
  const broken = page.locator('.chain', { hasText: 'Broken' });
  const [memory, cross, field] = await Promise.all(
    [broken.locator('.box').nth(1), broken.locator('.arrow .mark'), broken.locator('.box').nth(2)].map((part) =>
      part.boundingBox(),
    ),
  );
  expect(cross!.x).toBeGreaterThan(memory!.x + memory!.width);
  expect(cross!.x + cross!.width).toBeLessThan(field!.x);
  await page.getByRole('link', { name: 'Secrets' }).click();
  expect(await page.locator(':target h2').innerText()).toBe('Secrets');
});

const PROMISE = "I'll put you through now, and you won't need to repeat yourself.";

test.for([
  ['red', 1280, 720],
  ['red', 375, 667],
  ['green', 1280, 720],
  ['green', 375, 667],
] as const)(
  'the first screen says what is promised and whether it is true: %s, %i by %i',
  async ([colour, width, height]) => {
    const isRed = colour === 'red';
    const given = agent({
      ...(isRed && { transfer: 'return { package: { queue: 1 } };' }),
      wording: { offer: { spoken: 'before', source: { text: PROMISE }, promises: 'everything' } },
    });
    const { page } = await open({ viewport: { width, height } }, given, Number(isRed));
    const truth = page.locator('.signing article p', { hasText: isRed ? /Not true.*Which city/ : /✓True/ });
    const answer = page.locator('.signing td', { hasText: 'Lisbon' });
    for (const part of [page.locator('blockquote', { hasText: PROMISE }), truth, ...(width > 1000 ? [answer] : [])]) {
      const box = (await part.boundingBox())!;
      expect(box.y + box.height).toBeLessThanOrEqual(height);
    }
    const [line, beside] = await Promise.all([page.locator('blockquote').boundingBox(), answer.boundingBox()]);
    expect(beside!.x > line!.x + line!.width).toBe(width > 1000);
  },
);

/** Runs in the page: the lowest WCAG contrast of any text against what lies behind it, and the page's brightness. */
function measureColours() {
  const light = (colour: string) => {
    const [r, g, b] = colour.match(/[\d.]+/g)!.map((part) => ((Number(part) / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r! + 0.7152 * g! + 0.0722 * b! + 0.05;
  };
  const behind = (element): number => {
    const { backgroundColor } = getComputedStyle(element);
    return backgroundColor === 'rgba(0, 0, 0, 0)' ? behind(element.parentElement) : light(backgroundColor);
  };
  const ratios = [...document.querySelectorAll('main *')].map(
    (element) => light(getComputedStyle(element).color) / behind(element),
  );
  return {
    contrast: Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio))),
    isDark: behind(document.body) < 0.5,
  };
}

test('it can be read in light and dark, and prints on white', async () => {
  const { page } = await open();
  for (const [media, colorScheme, isDark] of [
    ['screen', 'light', false],
    ['screen', 'dark', true],
    ['print', 'dark', false],
  ] as const) {
    await page.emulateMedia({ media, colorScheme });
    const colours = await page.evaluate(measureColours);
    expect(colours.isDark).toBe(isDark);
    expect(colours.contrast).toBeGreaterThanOrEqual(4.5);
  }
});

test('nothing runs off the side of a phone, a tablet or a desktop', async () => {
  const { page } = await open();
  for (const width of [320, 720, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    const edge = `Math.max(...[...document.querySelectorAll('body *')].map((one) => one.getBoundingClientRect().right))`;
    expect(await page.evaluate(edge)).toBeLessThanOrEqual(width);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
  }
});
