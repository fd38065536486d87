import { likely } from '../value/likely.js';
import { scannedTool, toolPlace } from './shared/places.js';
import type { Rule } from './shared/rule.js';
import { deadGates, writtenKeys } from './shared/writers.js';

export const gateUnreachable: Rule = {
  id: 'gate-unreachable',
  severity: 'error',
  needs: 'scan',
  check: (evidence) =>
    deadGates(evidence).map(({ tool, key, certain }) => {
      const meant = likely(key, writtenKeys(evidence));
      return {
        fact: key,
        place: scannedTool(evidence, tool)?.gates.find((gate) => gate.key === key) ?? toolPlace(evidence, tool),
        // With no run there is no contract to say what the session starts with.
        uncertain: !certain || evidence.paths.length === 0,
        harm: `No customer can ever reach ${tool}: it is gated on ${key}, which nothing writes.`,
        details: [
          ['likely', meant && `${meant}, which is written`],
          ['unless', certain ? undefined : 'a write that the scan could not resolve sets it'],
        ],
        fix: `Write ${key} or drop the gate. If the model or the caller sets it, put it in the contract's modelSets or start.`,
      };
    }),
};
