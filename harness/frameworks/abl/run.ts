import type { RunFramework } from '../../model/framework.js';
import type { WorkerHost } from '../../model/worker-host.js';
import { Simulation } from './run/simulation.js';
import { stepsOf } from './run/steps.js';

let workerHost: WorkerHost;

const abl: RunFramework = {
  callsInTurn: true,
  takesOneCustomer: true,
  hasReceivers: true,
  receivesInStep: true,
  isSimulated: true,
  connect: (given) => void (workerHost = given),
  tools(_, host) {
    const simulation = new Simulation(workerHost, host);
    host.onStep((step, proceed) => simulation.take(step, proceed));
    return stepsOf(simulation);
  },
};

export default abl;
