import type { RunFramework } from '../../model/framework.js';
import type { Outpost } from '../../model/outpost.js';
import { Worker } from '../../run/python/worker.js';
import type { Project } from './project/types.js';
import { catalogueOf, type Entry, type Listed } from './run/catalogue.js';
import { Engine } from './run/engine.js';
import { locate, pythonExports, settingsOf } from './run/locate.js';
import { initialValues } from './run/memory.js';
import { responseHandlers } from './run/responses.js';

let outpost: Outpost;
let worker: Worker;
let catalogue: Entry[] | undefined;
let engine: Engine;

const project = (): Project => outpost.spec.project as Project;

const rasa: RunFramework = {
  locate,
  connect(given) {
    outpost = given;
    worker = new Worker(outpost, {
      settings: settingsOf(outpost.spec, outpost.scratch),
      services: responseHandlers(),
      standsInFor: 'rasa',
    });
  },
  initial: () => initialValues(project()),
  modules: () => pythonExports(outpost.spec, (file, name, input) => worker.order({ op: 'export', file, name, input })),
  async tools(_, host) {
    if (!catalogue) {
      await worker.renew();
      catalogue = catalogueOf(project(), (await worker.order({ op: 'list' })) as unknown as Listed[]);
    }
    if (catalogue.length === 0) {
      const message = `${outpost.spec.agent.root} has no skill with a Python function under @tool.`;
      throw outpost.fault({ code: 'no-tools', message });
    }
    await worker.renew();
    engine = new Engine(project(), catalogue, worker, host);
    return engine.tools();
  },
  take: (step, proceed) => engine.take(step, proceed),
  wait: async (ms) => void (await worker.order({ op: 'wait', seconds: ms / 1000 })),
};

export default rasa;
