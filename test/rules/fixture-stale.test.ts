import { expect, test } from 'vitest';
import { check } from '../../harness/index.js';
import { agentOf, save, type Sketch } from '../probe/cases.js';
import { agentFiles, listed } from '../support/agent.js';
import { project } from '../support/project.js';

const call = [save('Lisbon'), 'transfer'];

async function afterRecording(first: Sketch, next: Sketch) {
  const { dir, write } = project(agentFiles(agentOf(first)));
  await check({ cwd: dir, update: true });
  write(agentFiles(agentOf(next)));
  return check({ cwd: dir });
}

test('an unchanged agent matches its fixtures', async () => {
  expect(listed(await afterRecording({}, {}))).toEqual([]);
});

test('shows what changed', async () => {
  const report = await afterRecording({}, { send: '{ town: state.city }' });
  expect(listed(report)).toEqual(['fixture-stale']);
  expect(report.findings[0]!.message).toMatchInlineSnapshot(`
    "The fixture is not what the tools do now, so tests that use it pass on a session that no customer has.
    -   handoff.package.city: "Lisbon"
    +   handoff.package.town: "Lisbon"
    -   handoff.result.package.city: "Lisbon"
    +   handoff.result.package.town: "Lisbon"
    If that is intended, run \`deskcheck check --update\` or \`vitest -u\`, and commit the result."
  `);
});

test('names a fixture that no journey records', async () => {
  const report = await afterRecording({ journeys: { call, old: call } }, {});
  expect(listed(report)).toEqual(['fixture-stale']);
  expect(report.findings[0]!.file).toBe('generated/desk/old.json');
  expect(report.findings[0]!.message).toMatchInlineSnapshot(`
    "No journey records this fixture any more, so tests that use it pass on a session that no customer has.
    If that is intended, run \`deskcheck check --update\` or \`vitest -u\`, and commit the result."
  `);
});
