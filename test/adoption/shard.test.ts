import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, REPO } from '../support/project.js';
import { contract, JSON_REPORT, testsIn, tools } from './support.js';

const PAGE = readFileSync(join(REPO, 'docs/install.md'), 'utf8');
const example = (name: string) => PAGE.split(`// ${name}\n`)[1].split('```')[0];
const FOLDER_SPEC = example('specs/billing/handoff.spec.ts');
const GUARD = { 'specs/folders.spec.ts': example('specs/folders.spec.ts') };

const contracts = (...names: string[]) =>
  Object.fromEntries(
    names.map((name) => [`specs/${name}.contract.ts`, `export default ${contract('../../agent/tools.ts')};`]),
  );

test('the shards together check each contract once, and each writes only its own fixtures', () => {
  const app = project({
    ...GUARD,
    ...contracts('billing/refund', 'billing/invoice', 'orders/late', 'orders old/lost'),
    'agent/tools.ts': tools(),
    'specs/billing/handoff.spec.ts': FOLDER_SPEC,
    'specs/orders/handoff.spec.ts': FOLDER_SPEC,
    'specs/orders old/handoff.spec.ts': FOLDER_SPEC,
  });
  const recorded = () => app.files().flatMap((file) => /^generated\/(\w+)\//.exec(file)?.[1] ?? []);
  const checked: string[] = [];
  for (const shard of ['1/2', '2/2']) {
    // With -u a shard could remove what it took for another's leftovers.
    expect(app.vitest([`--shard=${shard}`, '-u', ...JSON_REPORT]).status).toBe(0);
    const ids = testsIn(app).flatMap((line) => /^passed (\w+) agent$/.exec(line)?.[1] ?? []);
    expect(ids).not.toEqual([]);
    checked.push(...ids);
    expect(recorded()).toEqual(checked.toSorted());
  }
  expect(checked.sort()).toEqual(['invoice', 'late', 'lost', 'refund']);
});

test('a contract that no spec file reaches fails', () => {
  const app = project({
    ...GUARD,
    ...contracts('billing/refund', 'billing/cards/lost', 'orders/late', 'loose'),
    'specs/billing/handoff.spec.ts': FOLDER_SPEC,
  });
  expect(app.vitest(['folders', ...JSON_REPORT]).status).toBe(1);
  expect(testsIn(app)).toEqual([
    'failed ./loose.contract.ts is checked',
    'failed ./orders/late.contract.ts is checked',
    'passed ./billing/cards/lost.contract.ts is checked',
    'passed ./billing/refund.contract.ts is checked',
  ]);
});
