import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { approve } from '../../harness/commands/approve.js';
import { check } from '../../harness/commands/check.js';
import { listed } from '../support/agent.js';
import { project, REPO } from '../support/project.js';

const FAULTY = 'demo/specs/faulty.contract.ts';
const FREE_TEXT = 'demo/specs/free-text.contract.ts';

/** A copy of the example, so that no test writes to the repository. */
function example() {
  const copy = project({ 'package.json': '{ "type": "module" }' });
  for (const folder of ['specs', 'generated', 'demo'])
    cpSync(join(REPO, folder), join(copy.dir, folder), { recursive: true });
  return copy;
}

test('the sound agent passes, with its committed fixtures and approval', async () => {
  const report = await check({ cwd: example().dir });
  expect(listed(report)).toEqual([]);
  expect(report.contracts).toMatchObject([
    { id: 'card-dispute', changed: [], wording: [{ approved: true }, { approved: true }] },
    { id: 'claims', changed: [], wording: [{ approved: true }] },
    { id: 'garage', changed: [], isSimulated: true },
    { id: 'renewals', changed: [], wording: [{ approved: true }] },
    { id: 'returns', changed: [] },
  ]);
});

test('the faulty twin fails for each of its faults, and the lost charge is traced', async () => {
  const report = await check({ cwd: example().dir, contracts: [FAULTY] });
  expect(report.status).toBe('failed');
  expect(report.contracts![0]!.changed).toEqual([]);
  expect(listed(report).sort()).toEqual([
    'do-not-ask-wrong dispute_ground',
    'do-not-ask-wrong disputed_txn_label',
    'fact-lost disputed_txn_label',
    'gate-unreachable transfer_agreed',
    'key-never-written dispute_amount',
    'key-never-written dispute_date',
    'key-never-written dispute_merchant',
    'promise-mismatch disputed_txn_label',
    'promise-too-wide disputed_txn_label',
    'promise-unchecked',
    'screen-not-derived dispute_ground',
    'still-needs-wrong dispute_ground',
    'still-needs-wrong disputed_txn_label',
    'still-needs-wrong goal_stage',
    'wording-unapproved',
    'wording-unapproved',
  ]);
  const { message } = report.findings.find(({ rule }) => rule === 'fact-lost')!;
  expect(message).toContain('"Which charge is it?"');
  expect(message).toMatch(/written +disputed_txn_label +specs\/agents\/bank\/self-service\.ts:\d+ +raise_dispute/);
  expect(message).toMatch(/stopped +transfer_to_human never reads it +demo\/agents\/faulty\/tools\.ts:\d+/);
  expect(message).toMatch(/it reads +dispute_amount, dispute_merchant, dispute_date, which no tool writes/);
});

test("the twin's blanket wording is still blocked when its contract does not ask about the charge", async () => {
  const { dir, write, files } = example();
  const contracts = ['demo/specs/no-charge.contract.ts'];
  write({
    [contracts[0]!]: `
      import faulty from './faulty.contract.js';
      const { charge, ...questions } = faulty.questions;
      export default { ...faulty, questions };`,
  });
  const report = await check({ cwd: dir, contracts, update: true });
  expect(listed(report).sort()).toEqual([
    'do-not-ask-wrong dispute_ground',
    'fact-unaccounted disputed_txn_label',
    'gate-unreachable transfer_agreed',
    'key-never-written dispute_amount',
    'key-never-written dispute_date',
    'key-never-written dispute_merchant',
    'promise-mismatch customer_name',
    'promise-too-wide disputed_txn_label',
    'promise-unchecked',
    'screen-not-derived dispute_ground',
    'still-needs-wrong dispute_ground',
    'still-needs-wrong goal_stage',
    'wording-unapproved',
    'wording-unapproved',
  ]);

  const refusal = await approve({ cwd: dir, contracts });
  expect(refusal.status).toBe('failed');
  expect(refusal.findings).toContainEqual(expect.objectContaining({ rule: 'promise-too-wide', wording: 'offer' }));
  expect(files().filter((file) => file.endsWith('.approved.json'))).toEqual([
    'specs/card-dispute.approved.json',
    'specs/claims.approved.json',
    'specs/renewals.approved.json',
  ]);
});

test("the baseline leaves the desk's five opening questions, and the three about the dispute", async () => {
  const report = await check({ cwd: example().dir, contracts: [FREE_TEXT] });
  const { questions, changed } = report.contracts![0]!;
  expect(changed).toEqual([]);
  expect(questions.map(({ id, status }) => `${id} ${status}`)).toEqual(
    ['name', 'birth date', 'account', 'purpose', 'tried', 'charge', 'ground', 'stage'].map((id) => `${id} lost`),
  );
  expect(listed(report).sort()).toEqual([
    'fact-lost account_label',
    'fact-lost attempts',
    'fact-lost customer_name',
    'fact-lost dispute_ground',
    'fact-lost disputed_txn_label',
    'fact-lost goal',
    'fact-lost goal_stage',
    'fact-lost verification_tier',
    'promise-unchecked',
    'secret-via-model date_of_birth',
  ]);
});

test('the claims agent fails with its switch off', async () => {
  const report = await check({ cwd: example().dir, contracts: ['demo/specs/claims-by-model.contract.ts'] });
  expect(report.status).toBe('failed');
  expect(listed(report)).toEqual([
    'receipt-left-to-model submit_claim().reference',
    'receipt-left-to-model check_claim().reference',
  ]);
});
