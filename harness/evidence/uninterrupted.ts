import type { Spec } from '../model/contract.js';
import { CannotCheck } from '../model/error.js';
import type { Runner } from '../model/run.js';

/**
 * The runner for replays and generated conversations. One of those that fails is passed over, so one that a slow or busy
 * machine cut short must stop the check: it might have shown a fault.
 */
export function uninterrupted(runner: Runner, { file }: Spec): Runner {
  return {
    render: (deskPackage) => runner.render(deskPackage),
    async run(request) {
      const trace = await runner.run(request);
      if (!trace.failure?.isInterrupted) return trace;
      const { code, message, step = -1 } = trace.failure;
      const calls = request.steps.slice(0, step + 1).flatMap((taken) => ('tool' in taken ? taken.tool : []));
      const tool = calls.at(-1);
      throw new CannotCheck(
        code,
        [
          `${file}: a conversation that deskcheck made up was cut short, so it is not known whether it has a fault.`,
          `${tool ?? 'The agent'} ${message}.`,
          ...(tool
            ? [
                `The calls were ${calls.join(', ')}. To keep exploration from this tool, add explore: { skip: ['${tool}'] }.`,
              ]
            : []),
        ].join('\n'),
      );
    },
  };
}
