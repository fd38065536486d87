import { pathText } from '../../json/path.js';
import type { Outlet } from '../../model/contract.js';
import type { HiddenRefusal, PathEvidence, Sending, SourceEvidence } from '../../model/evidence.js';
import type { OpenEnd } from '../../model/run.js';
import { written } from '../../notation/written.js';
import { at, columns, toolPlace } from './places.js';
import type { Sighting } from './questions.js';
import type { Draft } from './rule.js';

/** An effect, and the line that makes it, as one line of evidence. */
export function describeSending(sending: Sending | undefined): string | undefined {
  return sending && columns(sending.to, at(sending.at));
}

/** Where a path's package leaves the agent's source. */
export function sentPlace(evidence: SourceEvidence, { routes, handoff }: PathEvidence): Draft['place'] {
  const route = routes?.findLast(({ tool }) => tool === handoff?.tool);
  return route?.via ?? handoff?.sent?.at ?? toolPlace(evidence, handoff?.tool);
}

export function describeOutlet(outlet: Outlet): string | undefined {
  const part = 'path' in outlet && outlet.path ? `${pathText(outlet.path)} in ` : '';
  if ('request' in outlet) return `${part}a request '${outlet.request}'`;
  if ('file' in outlet) return `a file ${outlet.file}`;
  if ('table' in outlet) return `a row of ${outlet.table}`;
  if ('standIn' in outlet) return `a call of ${outlet.standIn}`;
  if ('call' in outlet) return `${part}a call of ${outlet.call}`;
  return 'result' in outlet ? `${pathText(outlet.result) || 'anything'} in the result` : undefined;
}

const FAILURES = {
  status: 'gets a bad status',
  throw: 'throws',
  reject: 'is rejected',
  body: 'gets a 200 whose body refuses',
};
const CLAIMS = {
  speech: 'tells the customer that the handoff happened',
  flag: 'returns the same flag as on success',
  result: 'returns what it does on success',
  silence: 'says and returns nothing, as on success',
  already: 'says that it is already done',
};
const CAUGHT = 'Let the error through, or say that the handoff failed where it is caught.';
const FIXES = {
  status: "Wait for the desk's reply, and say so when it is a refusal.",
  throw: CAUGHT,
  reject: CAUGHT,
  body: "Read the reply's body as well as its status, and say so when it is a refusal.",
};

const ON_RETRY = 'Note a handoff as made only once the desk has accepted it, or take the note back when it refuses.';

/** The place, the evidence and the fix of a refusal that is hidden. */
export function aboutRefusal(
  evidence: SourceEvidence,
  hidden: HiddenRefusal,
): Pick<Draft, 'place' | 'details' | 'fix'> {
  const { tool, to, how, claim, keptBy, isOnRetry } = hidden;
  return {
    place: hidden.at ?? toolPlace(evidence, tool),
    details: [
      ['refused', `'${to}' ${FAILURES[how]}`],
      ['then', isOnRetry && `${tool} tells of the failure, and the model calls it again`],
      [isOnRetry ? 'now' : 'still', columns(`${tool} ${CLAIMS[claim.by]}`, at(claim.at))],
      ['kept by', keptBy],
    ],
    fix: isOnRetry
      ? ON_RETRY
      : claim.by === 'speech'
        ? 'Say it only once the desk has accepted, and tell the customer when it has not.'
        : FIXES[how],
  };
}

/** How to settle what a run left open. */
export function fixForOpenEnd({ guess, isInDatabase, isInStart }: OpenEnd): string {
  if (isInStart) return 'Write `start`, and the fact, in the shape that the handler reads.';
  if (isInDatabase) return 'Mend the statement, or give the database its engine, schema and rows in `databases`.';
  return guess
    ? `Say which way it goes, as in standIns: ${written({ conditions: { [guess.text]: !guess.took } })}.`
    : 'Enter the code that sends, with agent.handlers, or name what it sends to in handoff.package.';
}

/** Where a fact that the package lacks did go. */
export function whereItWent({ verdict: { went }, path }: Sighting): NonNullable<Draft['details']> {
  if (!went) return [];
  const { fate, to, replacedBy } = went;
  if (replacedBy)
    return [
      ['sent to', describeSending(went)],
      ['replaced by', describeSending(replacedBy)],
    ];
  const what =
    fate === 'refused'
      ? `sent to '${to}', which refused it`
      : fate === 'outlet'
        ? `sent to '${to}', outside the part that the contract names`
        : `saved to '${to}', not copied to '${path.handoff!.sent?.to}'`;
  return [['it went', columns(what, at(went.at))]];
}
