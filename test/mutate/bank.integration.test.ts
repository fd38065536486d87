import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, REPO } from '../support/project.js';

/** Mutates the example bank agent under its contract, changed by `edit`. */
function mutateBank(edit = '') {
  const app = project({
    'specs/bank.contract.ts': `
      import sound from ${JSON.stringify(join(REPO, 'specs/card-dispute.contract.ts'))};
      const contract = JSON.parse(JSON.stringify(sound).replaceAll('./agents/', ${JSON.stringify(join(REPO, 'specs/agents/'))}));
      ${edit}
      export default contract;`,
  });
  return JSON.parse(app.cli(['mutate', '--json']).stdout);
}

test('the bank contract kills every mutant', { timeout: 300_000 }, () => {
  const { status, findings, contracts } = mutateBank();
  expect({ status, findings }).toEqual({ status: 'passed', findings: [] });
  expect(contracts[0].mutants.length).toBeGreaterThan(40);
  expect(contracts[0].mutants.filter((mutant) => mutant.status !== 'killed')).toEqual([]);
});

test('without its charge question and its wording, the survivors name the charge', { timeout: 300_000 }, () => {
  const { findings } = mutateBank('delete contract.questions.charge; delete contract.wording;');
  expect(findings.map(({ rule, fact }) => `${rule} ${fact ?? 'of the promise'}`)).toEqual([
    ...Array(5).fill('mutant-survived disputed_txn_label'),
    'mutant-survived of the promise',
  ]);
});
