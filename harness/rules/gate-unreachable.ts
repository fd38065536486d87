import { namesAPermission } from '../guess/keys.js';
import { likely, misspelling } from '../guess/likely.js';
import { firstOfEach, unique } from '../json/lists.js';
import type { SourceEvidence } from '../model/evidence.js';
import { aboutField, waysToWrite } from './shared/declared.js';
import { scannedTool, toolPlace } from './shared/places.js';
import type { Draft, Rule } from './shared/rule.js';
import { deadGates, writtenKeys } from './shared/writers.js';

const UNRESOLVED = 'a write that the scan could not resolve sets it';

/** Dropping such a gate, or letting the model open it, would admit every customer. */
const grant = (key: string): string => `Write ${key} in the code that checks the customer, and keep the gate.`;

/** One finding for each key, however many gates need it. */
function declaredGates(evidence: SourceEvidence): Draft[] {
  const dead = deadGates(evidence).map(({ gate, certain }) => ({ ...gate!, ...(!certain && { unless: UNRESOLVED }) }));
  const firmestFirst = [...dead.filter(({ unless }) => !unless), ...dead.filter(({ unless }) => unless)];
  return firstOfEach(firmestFirst, ({ key }) => key).map(({ key, closes, unless, file, line }) => {
    const meant = misspelling(key, writtenKeys(evidence));
    const others = unique(dead.filter((gate) => gate.key === key && gate.closes !== closes).map((gate) => gate.closes));
    return {
      fact: key,
      place: { file, line },
      uncertain: unless !== undefined,
      harm: `No customer can ever reach ${closes}: it is gated on ${key}, which nothing can set.`,
      details: [
        ['likely', meant && `${meant}, which is written`],
        ...aboutField(evidence, key),
        ['also closes', others.join(', ')],
        ['unless', unless],
      ],
      fix: namesAPermission(key) ? grant(key) : `${waysToWrite(evidence, key)}, or drop the gate.`,
    };
  });
}

export const gateUnreachable: Rule<'gate-unreachable'> = {
  id: 'gate-unreachable',
  severity: 'error',
  description: 'No customer can reach a tool.',
  needs: 'scan',
  // What is promised of a transfer that nobody can reach was never put to the test.
  blocks: ({ fact }, _, { paths, spec }) =>
    paths.some(({ closed }) =>
      closed.some(({ tool, keys }) => spec.handoff.tools.includes(tool) && keys.includes(fact!)),
    ),
  check: (evidence) =>
    evidence.scan.declared
      ? declaredGates(evidence)
      : deadGates(evidence).map(({ tool, key, certain }) => {
          const meant = likely(key, writtenKeys(evidence));
          return {
            fact: key,
            place: scannedTool(evidence, tool)?.gates.find((gate) => gate.key === key) ?? toolPlace(evidence, tool),
            // With no run there is no contract to say what the session starts with.
            uncertain: !certain || !evidence.paths?.length,
            subject: [tool],
            harm: `No customer can ever reach ${tool}: it is gated on ${key}, which nothing writes.`,
            details: [
              ['likely', meant && `${meant}, which is written`],
              ['unless', certain ? undefined : UNRESOLVED],
            ],
            fix: namesAPermission(key)
              ? `${grant(key)} If the caller sets it, put it in the contract's start.`
              : `Write ${key} or drop the gate. If the model or the caller sets it, put it in the contract's modelSets or start.`,
          };
        }),
};
