import type { RunFramework } from '../../model/framework.js';
import type { WorkerHost } from '../../model/worker-host.js';
import { Worker } from '../../run/python/worker.js';
import { explainMissing } from './explain-missing.js';
import { COMPLETE, type Project } from './project/types.js';
import { catalogueOf, type Entry, type Listed } from './run/catalogue.js';
import { Engine } from './run/engine.js';
import { locate, pythonExports, settingsOf } from './run/locate.js';
import { initialValues } from './run/memory.js';
import { responseHandlers } from './run/responses.js';

let workerHost: WorkerHost;
let worker: Worker;
let catalogue: Entry[] | undefined;
let engine: Engine;

const project = (): Project => workerHost.spec.project as Project;

const rasa: RunFramework = {
  callsInTurn: true,
  takesOneCustomer: true,
  locate,
  connect(given) {
    workerHost = given;
    worker = new Worker(workerHost, {
      settings: settingsOf(workerHost.spec, workerHost.scratch),
      services: responseHandlers(),
      standsInFor: 'rasa',
    });
  },
  initial: () => initialValues(project()),
  modules: () =>
    pythonExports(workerHost.spec, (file, name, input) => worker.order({ op: 'export', file, name, input })),
  async tools(_, host) {
    if (!catalogue) {
      await worker.renew();
      catalogue = catalogueOf(project(), (await worker.order({ op: 'list' })) as unknown as Listed[]);
    }
    if (catalogue.length === 0) {
      const none = `The project at "${workerHost.spec.agent.root}" has no skill with a Python function under @tool.`;
      const message = [none, explainMissing(undefined, workerHost.spec)].filter(Boolean).join(' ');
      throw workerHost.fault({ code: 'no-tools', message });
    }
    await worker.renew();
    engine = new Engine(project(), catalogue, worker, host);
    host.onStep((step, proceed) => engine.take(step, proceed));
    return engine.tools();
  },
  unlisted: (name) => (name === COMPLETE ? engine.completion() : undefined),
  wait: async (ms) => void (await worker.order({ op: 'wait', seconds: ms / 1000 })),
};

export default rasa;
