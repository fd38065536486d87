import type { RunFramework } from '../../model/framework.js';
import type { Outpost } from '../../model/outpost.js';
import { Simulation } from './run/simulation.js';
import { stepsOf } from './run/steps.js';

let outpost: Outpost;
let simulation: Simulation;

const abl: RunFramework = {
  hasReceivers: true,
  receivesInStep: true,
  isSimulated: true,
  connect: (given) => void (outpost = given),
  tools(_, host) {
    simulation = new Simulation(outpost, host);
    return stepsOf(simulation);
  },
  take: async (step, proceed) => simulation.take(step, proceed),
};

export default abl;
