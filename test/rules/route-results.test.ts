import { expect, test } from 'vitest';
import type { Evidence } from '../../harness/model/evidence.js';
import { routeResults } from '../../harness/rules/shared/route-results.js';

const hop = (to: string) => ({ tool: `to_${to}`, to });

/** Each route with the journeys that take it. A journey is named by its receivers. */
function taken(pairs: string[], journeys: string[]) {
  const routes = pairs.map(([from, to]) => ({ from, ...hop(to!), file: 'agent.ts', line: 1 }));
  const paths = journeys.map((journey) => ({ journey, routes: [...journey].map(hop) }));
  const evidence = { scan: { routes }, paths, spec: { questions: {} }, agent: {} } as unknown as Evidence;
  return routeResults(evidence).map(({ from = '?', to, journeys }) => `${from}${to}: ${journeys}`);
}

test('of two routes with one tool and receiver, a journey takes the one from where it is', () => {
  expect(taken(['bc', 'ac', 'ab'], ['c', 'bc'])).toEqual(['bc: bc', 'ac: c', 'ab: bc']);
});

test('a sender that cannot be told is not guessed', () => {
  expect(taken(['bc', 'ac'], ['c'])).toEqual(['bc: ', 'ac: ', '?c: c']);
});
