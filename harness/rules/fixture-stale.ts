import type { StaleFixture } from '../model/evidence.js';
import type { Rule } from './shared/rule.js';

const MOST_LINES = 20;

const HARM: Record<StaleFixture['kind'], string> = {
  missing: 'This journey has no fixture, and none is written in CI, so nobody has reviewed what the desk is sent.',
  changed: 'The fixture is not what the tools do now, so tests that use it pass on a session that no customer has.',
  orphan: 'No journey records this fixture any more, so tests that use it pass on a session that no customer has.',
};

export const fixtureStale: Rule<'fixture-stale'> = {
  id: 'fixture-stale',
  severity: 'error',
  description: 'Your tests pass on a session that no customer has.',
  needs: 'store',
  check: ({ staleFixtures = [] }) =>
    staleFixtures.map(({ file, journey, kind, diff }) => ({
      journey,
      place: { file },
      harm: HARM[kind],
      details: [
        ...diff.slice(0, MOST_LINES).map((line): [string, string] => [line[0]!, line.slice(2)]),
        ['', diff.length > MOST_LINES ? `and ${diff.length - MOST_LINES} more lines` : undefined],
      ],
      fix: 'If that is intended, run `deskcheck check --update` or `vitest -u`, and commit the result.',
    })),
};
