import type { Json, JsonObject } from '../../model/json.js';
import type { Failure } from '../../model/run.js';
import type { WorkerHost } from '../../model/worker-host.js';

type Text = 'op' | 'key' | 'text' | 'target' | 'method' | 'url' | 'contentType' | 'body' | 'path' | 'name';

/** What the worker asks while it carries out an order. Each `op` has only some of the fields. */
export interface Question extends Record<Text, string> {
  value: Json;
  values: JsonObject;
  args: Json[];
  at?: Failure['at'];
  /** The worker is not waiting for an answer. */
  isNotice?: boolean;
}

/** What one throws is sent back as `error`. */
export type Handlers = Record<string, (question: Question) => object | void | Promise<object | void>>;

/** The function that takes the package runs between two questions. */
function tapHandlers(workerHost: WorkerHost): Handlers {
  const open: { end(isTaken: boolean): void; outcome: unknown }[] = [];
  return {
    offer({ args }) {
      let end!: (isTaken: boolean) => void;
      const call = new Promise<void>((resolve, reject) => {
        end = (isTaken) => (isTaken ? resolve() : reject(new Error('It raised')));
      });
      open.push({ end, outcome: workerHost.onCall(args, () => call) });
    },
    async taken({ value }) {
      const { end, outcome } = open.pop()!;
      end(value === true);
      await outcome;
    },
  };
}

/** The answers that are the same for every tool: those of the guards, the backend and the desk. */
export function servicesOf(workerHost: WorkerHost): Handlers {
  let imported = (): void => {};
  return {
    ...tapHandlers(workerHost),
    lost: ({ value }) => workerHost.lose(String(value)),
    importing: ({ value }) => (value ? void (imported = workerHost.importing()) : imported()),
    connect: ({ target }) => workerHost.connect(target),
    exec: ({ target }) => workerHost.exec(target),
    passes: ({ method, url }) => ({ value: workerHost.passes(method, new URL(url)) }),
    request: ({ method, url, contentType, body }) =>
      workerHost.reply({ method, url: new URL(url), contentType, body }) as JsonObject,
  };
}
