import { resolve } from 'node:path';
import type { Script, Spec } from '../model/contract.js';
import type { Evidence } from '../model/evidence.js';
import type { CheckError } from '../model/report.js';
import type { Failure } from '../model/run.js';
import { deadGates } from '../rules/index.js';
import { shownPath } from '../value/files.js';
import { suggest } from '../value/likely.js';
import { isSameName, unique } from '../value/text.js';
import { handoffWording } from '../value/receipt.js';

/** A failed run, with the journey, the step and the line that it failed at. */
export function describeFailure(spec: Spec, failure: Failure, cwd: string, journey?: [string, Script]): CheckError {
  const { code, message, step, at } = failure;
  const taken = step === undefined ? undefined : journey?.[1].steps[step];
  const place = at ? ` (${shownPath(cwd, resolve(spec.root, at.file))}:${at.line})` : '';
  const where = journey ? `${spec.file}: journey "${journey[0]}"` : spec.file;
  if (taken && code !== 'store-unusable')
    return {
      code,
      message: `${where}, step ${step! + 1}: ${'tool' in taken ? taken.tool : 'the agent'}${place} ${message}`,
    };
  const isSentence = ['export-missing', 'no-tools', 'output-threw', 'store-unusable'].includes(code);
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
      .map(({ tool, keys }) => ({
        code: 'gate-closed',
        message:
          `${evidence.spec.file}: journey "${journey}" calls ${tool} while its gate is closed${keys.length > 0 ? ` (${keys.join(', ')} not set)` : ''}, ` +
          'which no model could. Add the step that opens it, or give this step force: true.',
      })),
  );
}

/** What a contract asks for that none of its journeys measured. */
export function unmeasured({ spec, paths, wording }: Evidence): CheckError[] {
  const error = (code: string, text: string): CheckError[] => [{ code, message: `${spec.file}: ${text}` }];
  const handoffs = paths.flatMap(({ handoff }) => handoff ?? []);
  if (spec.handoff.tools.length > 0 && handoffs.length === 0) {
    return error('nothing-checked', `no journey calls ${spec.handoff.tools.join(' or ')}, so no handoff was checked.`);
  }
  if (!handoffs.some(({ delivered }) => delivered)) {
    const { to } = spec.handoff;
    const reached = unique(paths.flatMap(({ routes = [] }) => routes.map((route) => route.to)));
    if (to !== undefined && reached.length > 0 && !reached.some((name) => isSameName(name, to)))
      return error('contract-invalid', `handoff.to: no journey hands off to "${to}".${suggest(to, reached)}`);
    const isHonest = handoffs.length > 0 && handoffs.every(({ refused, hidesRefusal }) => refused && !hidesRefusal);
    return isHonest
      ? error(
          'nothing-checked',
          'the desk refuses the package in every journey, so none was checked. Add a journey in which it accepts.',
        )
      : [];
  }
  const silent = handoffWording(spec).flatMap(([id]) => (wording[id]!.length === 0 ? id : []));
  return silent.flatMap((id) =>
    error(
      'wording-missing',
      `wording "${id}" has no text in any journey. Check its source, ${JSON.stringify(spec.wording[id]!.source)}.`,
    ),
  );
}
