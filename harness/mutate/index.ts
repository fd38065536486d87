import type { CheckError, Finding, MutantResult } from '../model/report.js';
import type { Runner } from '../model/run.js';
import type { Outcome } from '../probe/outcome.js';
import type { ProbeContext } from '../probe/replayer.js';
import { mutantsOf } from './mutants.js';

/** Checks the contract against an agent, as `check` would. It gives the reasons instead if that cannot be done. */
export type Recheck = (runner: Runner, explores: boolean) => Promise<{ findings: Finding[]; errors: CheckError[] }>;

/** Any change to the agent raises these rules, so they do not show that the contract caught a break. */
const PROVES_NOTHING = ['fixture-stale', 'wording-unapproved'];

function errorsIn(findings: Finding[]): Map<string, string> {
  const errors = findings.filter(({ severity, rule }) => severity === 'error' && !PROVES_NOTHING.includes(rule));
  return new Map(
    errors.map(({ rule, fact, question, wording }) => [JSON.stringify([rule, wording ?? question ?? fact]), rule]),
  );
}

/** Breaks the agent in each way in turn, and says whether the contract noticed. */
export async function mutate(
  context: ProbeContext,
  written: Outcome[],
  before: Finding[],
  recheck: Recheck,
  onMutant: (done: number, of: number) => void,
): Promise<MutantResult[]> {
  const known = errorsIn(before);
  const mutants = await mutantsOf(context, written);
  const results: MutantResult[] = [];
  for (const { wrap, ...mutant } of mutants) {
    let isReached = false;
    const runner = wrap(context.runner, () => (isReached = true));
    const attempt = async (explores: boolean): Promise<Pick<MutantResult, 'status' | 'killedBy'> | undefined> => {
      const { findings, errors } = await recheck(runner, explores);
      if (errors.some(({ code }) => code === 'tool-hung')) return { status: 'timed-out' };
      const killedBy = [
        ...errors.map(({ code }) => code),
        ...[...errorsIn(findings)].flatMap(([key, rule]) => (known.has(key) ? [] : rule)),
      ];
      return isReached && killedBy.length > 0 ? { status: 'killed', killedBy: [...new Set(killedBy)] } : undefined;
    };
    // Most mutants die on a written journey, which is far quicker than exploring.
    const result = (await attempt(false)) ??
      (await attempt(true)) ?? { status: isReached ? 'survived' : 'not-reached' };
    results.push({ ...mutant, ...result });
    onMutant(results.length, mutants.length);
  }
  return results;
}
