import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { lazyResponse } from '../../harness/run/child/guards/lazy-response.js';

const URL = 'https://desk.example/tickets';

const USES = {
  status: (response) => [response.status, response.ok, response.url],
  text: (response) => response.text(),
  json: (response) => response.json(),
  bytes: async (response) => (await response.arrayBuffer()).byteLength,
  bodyUsed: (response) => response.bodyUsed,
  header: (response) => response.headers.get('x-ticket'),
  clone: (response) => response.clone().text(),
  forward: (response) => new Response(response.body, response).text(),
  kind: (response) => [response instanceof Response, response.constructor === Response, 'ok' in response],
  tag: (response) => [String(response), JSON.stringify(response), response.statusText],
  set: (response) => Object.assign(response, { data: 1 }).data,
  await: async (response) => (await response) === response,
};

async function outcomesOf(response: Response, uses: string[]) {
  const outcomes: unknown[] = [];
  for (const use of uses) {
    try {
      outcomes.push(await USES[use](response));
    } catch (error) {
      outcomes.push((error as Error).name);
    }
  }
  return outcomes;
}

test('in any order of uses, it behaves as a Response does', async () => {
  const body = fc.constantFrom(undefined, '', '{"id":7}', '\ufeff{"id":7}', 'not JSON', 'Grüße');
  const uses = fc.array(fc.constantFrom(...Object.keys(USES)), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(200, 299, 302, 503), body, uses, async (status, body, uses) => {
      const head = { status, headers: { 'x-ticket': 'T-7' } };
      const real = Object.defineProperty(new Response(body, head), 'url', { value: URL });
      expect(await outcomesOf(lazyResponse({ ...head, body }, URL), uses)).toEqual(await outcomesOf(real, uses));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
