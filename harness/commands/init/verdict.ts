// What a check of the new draft shows, for the end of init's report.
import { resolve } from 'node:path';
import { loadContract } from '../../contract/load.js';
import { gather } from '../../evidence/index.js';
import type { Gathered } from '../../evidence/measure.js';
import { completeContract } from '../../frameworks/index.js';
import type { CheckError, InitVerdict } from '../../model/report.js';
import { IN_MEMORY, isAtOutlet } from '../../notation/effects.js';
import { fixtureOf } from '../../probe/fixture.js';
import { sendingOf } from '../../probe/sending.js';
import { findingsOf } from '../../rules/index.js';
import { count } from '../../text/messages.js';
import { CONTRACT_FILE } from './attempt.js';

const MOST_VARIABLES = 3;

/** What the desk was sent, with secrets masked as a fixture masks them. */
function sentIn({ evidence: { spec, paths }, written: [outcome], redactor }: Gathered): InitVerdict['sent'] {
  if (!outcome?.delivered || outcome.trace.delivery!.isUnfollowed) return [];
  const { sent = [], package: whole = null } = fixtureOf(spec, outcome, paths[0]!, redactor).handoff ?? {};
  const outlets = outcome.trace.ledger.filter(isAtOutlet).map((effect) => sendingOf(spec, outcome, effect));
  return sent.length > 0
    ? sent.map(({ to, payload }) => ({ to, payload, at: outlets.find((each) => each.to === to)?.at }))
    : outlets.map((each) => ({ ...each, payload: whole }));
}

export async function verdictOn(cwd: string): Promise<InitVerdict | CheckError[]> {
  const spec = await loadContract(resolve(cwd, CONTRACT_FILE), cwd, { complete: completeContract });
  const gathered = await gather(spec, { cwd, runs: 0 });
  if (Array.isArray(gathered)) return gathered;
  const { evidence } = gathered;
  const { standIns = [], requests = [] } = evidence.paths[0]?.guessed ?? {};
  const variables = standIns.filter((name) => name.startsWith('$'));
  const clients = standIns.filter((name) => !variables.includes(name));
  const outlets = gathered.written[0]?.trace.ledger.filter(isAtOutlet) ?? [];
  return {
    sent: sentIn(gathered),
    staysInside: (outlets.length > 0 && outlets.every(({ target }) => target.startsWith(IN_MEMORY))) || undefined,
    standIns: [
      ...clients,
      ...requests,
      ...(variables.length > MOST_VARIABLES ? [count(variables.length, 'environment variable')] : variables),
    ],
    // No new wording can have been approved yet.
    findings: findingsOf(evidence).filter(({ rule }) => rule !== 'wording-unapproved'),
  };
}
