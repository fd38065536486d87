import { dirname } from 'node:path';
import { frameworkOf } from '../frameworks/index.js';
import { listOf, unique } from '../json/lists.js';
import type { Contract, Journey, Script, Spec } from '../model/contract.js';
import { CannotCheck } from '../model/error.js';
import { readSteps } from '../notation/journey.js';
import { readText, shownPath } from '../system/files.js';
import { escapeRegExp } from '../text/patterns.js';
import { evaluateContract } from './evaluate.js';
import { contractId, projectRoot } from './locate.js';
import { mistakesIn, secondCustomerMistakes, unknownRules } from './mistakes.js';
import { resolveSameAs } from './same-as.js';
import { validate } from './validate.js';

const SETTLE_MS = 15_000;

export function invalidContract(file: string, mistakes: string[]): CannotCheck {
  const lines = unique(mistakes).map((mistake) => `  ${mistake}`);
  return new CannotCheck('contract-invalid', [`${file} is not a valid contract:`, ...lines].join('\n'));
}

function toScript(contract: Contract, journey: Journey): Script {
  const { start, backend, steps } = 'steps' in journey ? journey : { start: {}, backend: {}, steps: journey };
  return {
    start: { ...contract.start, ...start },
    backend: { ...contract.backend, ...backend },
    ...readSteps(steps),
  };
}

/** Where each section and entry is written. One that is spread in from another file has no line. */
function linesOf(source: string, contract: Contract): Record<string, number> {
  const lines: Record<string, number> = {};
  const find = (name: string, key: string, from: number): number => {
    const offset = source.slice(from).search(new RegExp(`(?<![\\w$])${escapeRegExp(key)}['"]?\\s*:`));
    if (offset >= 0) lines[name] = source.slice(0, from + offset).split('\n').length;
    return offset < 0 ? source.length : from + offset + key.length;
  };
  for (const section of Object.keys(contract)) {
    const from = find(section, section, 0);
    if (section !== 'journeys' && section !== 'questions' && section !== 'wording') continue;
    for (const key of Object.keys(contract[section] ?? {})) find(`${section}.${key}`, key, from);
  }
  return lines;
}

/** A contract in the form that the rest of the harness reads. `source` is the text of its file. */
export function toSpec(contract: Contract, path: string, cwd: string, source: string): Spec {
  const { tool, package: outlets, screen, ...handoff } = contract.handoff ?? {};
  const { standIns } = contract;
  return {
    ...contract,
    id: contractId(path),
    file: shownPath(cwd, path),
    dir: dirname(path),
    root: projectRoot(path, cwd),
    lines: linesOf(source, contract),
    start: contract.start ?? {},
    modelSets: contract.modelSets ?? [],
    backend: contract.backend ?? {},
    journeys: Object.fromEntries(
      Object.entries(contract.journeys ?? {}).map(([name, journey]) => [name, toScript(contract, journey)]),
    ),
    // Many a transfer waits for the agent to finish speaking.
    handoff: {
      ...(standIns && { settleMs: SETTLE_MS }),
      ...handoff,
      ...(screen && ('result' in screen ? { returnedScreen: screen.result } : { screen })),
      tools: listOf(tool),
      outlets: listOf(outlets),
    },
    standIns: standIns ? { except: [], conditions: {}, ...(standIns !== true && standIns) } : undefined,
    questions: contract.questions ?? {},
    secrets: contract.secrets ?? [],
    internal: { ...frameworkOf(contract).internal, ...contract.internal },
    wording: contract.wording ?? {},
    ignore: contract.ignore ?? [],
  };
}

export interface Loading {
  findMistakes?: typeof mistakesIn;
  /** Fills in what the agent's own project says. */
  complete?(spec: Spec, cwd: string, mistakes: string[]): Promise<Spec>;
}

export async function loadContract(
  path: string,
  cwd: string,
  { findMistakes = mistakesIn, complete }: Loading = {},
): Promise<Spec> {
  const file = shownPath(cwd, path);
  const parsed = validate(await evaluateContract(path, file, cwd));
  if (Array.isArray(parsed)) throw invalidContract(file, parsed);
  const written = toSpec(parsed, path, cwd, readText(path));
  const mistakes = secondCustomerMistakes(parsed);
  written.journeys = resolveSameAs(written.journeys, mistakes);
  const spec = (await complete?.(written, cwd, mistakes)) ?? written;
  mistakes.push(...findMistakes(spec), ...(await unknownRules(spec)));
  if (mistakes.length > 0) throw invalidContract(file, mistakes);
  return spec;
}
