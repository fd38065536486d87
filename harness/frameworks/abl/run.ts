import type { Spec } from '../../model/contract.js';
import type { RunFramework } from '../../model/framework.js';
import type { Located, Outpost } from '../../model/outpost.js';
import { Simulation } from './run/simulation.js';
import { CHOOSING, stepsOf } from './run/steps.js';

let outpost: Outpost;
let simulation: Simulation;

/** A step that is named after an agent says who receives, so that a later route is not taken for the package. */
function locate(spec: Spec): Located {
  const [tool, ...others] = spec.handoff.tools;
  const to = spec.handoff.to ?? (others.length === 0 && !CHOOSING.includes(tool ?? '') ? tool : undefined);
  return { spec: { ...spec, handoff: { ...spec.handoff, to } }, bundled: spec, files: [] };
}

const abl: RunFramework = {
  hasReceivers: true,
  isSimulated: true,
  locate,
  connect: (given) => void (outpost = given),
  tools(_, host) {
    simulation = new Simulation(outpost, host);
    return stepsOf(simulation);
  },
  take: async (step, proceed) => simulation.take(step, proceed),
};

export default abl;
