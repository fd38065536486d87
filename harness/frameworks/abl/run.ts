import type { RunFramework } from '../../model/framework.js';
import type { WorkerHost } from '../../model/worker-host.js';
import { Simulation } from './run/simulation.js';
import { stepsOf } from './run/steps.js';

let workerHost: WorkerHost;
let simulation: Simulation;

const abl: RunFramework = {
  callsInTurn: true,
  takesOneCustomer: true,
  hasReceivers: true,
  receivesInStep: true,
  isSimulated: true,
  connect: (given) => void (workerHost = given),
  tools(_, host) {
    simulation = new Simulation(workerHost, host);
    return stepsOf(simulation);
  },
  take: async (step, proceed) => simulation.take(step, proceed),
};

export default abl;
