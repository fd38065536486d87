import { resolve } from 'node:path';
import type { Script, Spec } from '../model/contract.js';
import type { Evidence } from '../model/evidence.js';
import type { CheckError } from '../model/report.js';
import type { Failure } from '../model/run.js';
import { quotedFailure, type Observed } from '../probe/quoted-failure.js';
import { deadGates } from '../rules/index.js';
import { shownPath } from '../system/files.js';

/** A failed run, with the journey, the step and the line that it failed at. */
export function describeFailure(
  spec: Spec,
  failure: Failure,
  cwd: string,
  journey?: [string, Script],
  observed?: Observed,
): CheckError {
  const { code, step, at } = failure;
  const message = quotedFailure(spec, failure, observed);
  const taken = step === undefined ? undefined : journey?.[1].steps[step];
  const place = at ? ` (${shownPath(cwd, resolve(spec.root, at.file))}:${at.line})` : '';
  const where = journey ? `${spec.file}: journey "${journey[0]}"` : spec.file;
  if (taken && code !== 'store-unusable')
    return {
      code,
      message: `${where}, step ${step! + 1}: ${'tool' in taken ? taken.tool : 'the agent'}${place} ${message}`,
    };
  const isSentence = [
    'export-missing',
    'no-tools',
    'output-threw',
    'handler-unreached',
    'store-unusable',
    'database-unusable',
  ].includes(code);
  if (isSentence) return { code, message: `${where}: ${message}${place}` };
  const { export: builder } = spec.agent;
  const wrapping =
    builder && /Cannot (read|destructure)/.test(message)
      ? `\nIf ${builder} needs arguments of its own, write a function beside the contract that calls it with them, and name that in agent.module and agent.export.`
      : '';
  const hint =
    code === 'tool-threw'
      ? "\nThe environment starts clean. If an import needs a variable, give it a dummy value in the contract's env."
      : '';
  return {
    code: code === 'tool-threw' ? 'agent-unloadable' : code,
    message: `${where}: loading ${spec.agent.module ?? spec.agent.root}${place} ${message}${wrapping}${hint}`,
  };
}

/** A journey that calls a closed tool is a mistake in the contract, unless nothing could ever open it. */
export function closedGates(evidence: Evidence): CheckError[] {
  const dead = deadGates(evidence).map(({ tool }) => tool);
  // A refused write may be what kept a gate closed, and that is a finding.
  const paths = evidence.paths.filter(({ refused }) => !refused?.some(({ access }) => access === 'write'));
  return paths.flatMap(({ journey, closed }) =>
    closed
      .filter(({ tool, forced }) => !forced && !dead.includes(tool))
      .map(({ tool, keys, gate }) => {
        const call = `${evidence.spec.file}: journey "${journey}" calls ${tool}`;
        if (gate?.isUndecided)
          return {
            code: 'gate-undecided',
            message: `${call}, whose gate may be closed: ${gate.cause}. If you know that it is open here, give this step force: true.`,
          };
        const cause = keys.length > 0 ? `${keys.join(', ')} not set` : gate?.cause;
        return {
          code: 'gate-closed',
          message:
            `${call} while its gate is closed${cause ? ` (${cause})` : ''}, ` +
            'which no model could. Add the step that opens it, or give this step force: true.',
        };
      }),
  );
}
