import { same } from '../json/values.js';
import type { Script, Step } from '../model/contract.js';
import type { Outcome } from '../probe/outcome.js';
import { choiceOf } from './near-paths.js';
import { callOf, type StepCatalog } from './step-catalog.js';

/** Up to this many steps, every part of a path is tried, since two steps may be removable only together. */
const EXHAUSTIVE_UP_TO = 6;

/** The path's outcome if it still has the fault. */
export type Fails = (path: Script) => Promise<Outcome | undefined>;

function* shorter(path: Script): Generator<Script> {
  const [steps, last] = [path.steps.slice(0, -1), path.steps.at(-1)!];
  const parts =
    steps.length > EXHAUSTIVE_UP_TO
      ? steps.map((_, at) => steps.toSpliced(at, 1))
      : Array.from({ length: 2 ** steps.length - 1 }, (_, bits) => steps.filter((__, at) => bits & (1 << at)));
  for (const part of parts.sort((a, b) => a.length - b.length)) yield { ...path, steps: [...part, last] };
}

/** The same steps in a plainer setting, or with arguments nearer to a written journey's. */
function* plainer(
  path: Script,
  settings: Omit<Script, 'steps'>[],
  catalog: StepCatalog,
  prefer: (step: Step) => Step,
): Generator<Script> {
  for (const { start, backend } of settings) {
    if (same([start, backend], [path.start, path.backend])) break;
    yield { ...path, start, backend };
  }
  for (const [at, step] of path.steps.entries()) {
    const choice = choiceOf({ ...catalog, choices: [...catalog.choices, ...catalog.handoffs] }, step);
    const listed = choice?.steps.flatMap((option) => [prefer(option), option]) ?? [];
    const options = 'tool' in step ? [...listed, prefer(step), callOf(step.tool, step.args ?? {})] : listed;
    const rank = options.findIndex((option) => same(option, step));
    for (const option of options.slice(0, Math.max(rank, 0))) yield { ...path, steps: path.steps.with(at, option) };
  }
}

/** The shortest and plainest path with the fault. `prefer` masks a step's secrets, to try that form first. */
export async function shrink(
  found: Outcome,
  fails: Fails,
  settings: Omit<Script, 'steps'>[],
  catalog: StepCatalog,
  prefer: (step: Step) => Step,
): Promise<Outcome> {
  const tried = new Set<string>();
  const improve = async ({ request }: Outcome): Promise<Outcome | undefined> => {
    for (const path of [...shorter(request), ...plainer(request, settings, catalog, prefer)]) {
      const key = JSON.stringify(path);
      if (tried.has(key)) continue;
      tried.add(key);
      const outcome = await fails(path);
      if (outcome) return outcome;
    }
    return undefined;
  };
  let best = found;
  for (let next = await improve(best); next; next = await improve(best)) best = next;
  return best;
}
