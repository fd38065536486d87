import type { Json, JsonObject } from '../../model/json.js';
import type { Failure } from '../../model/run.js';
import type { WorkerHost } from '../../model/worker-host.js';

type Text = 'op' | 'key' | 'text' | 'target' | 'method' | 'url' | 'body' | 'path' | 'name';

/** What the worker asks while it carries out an order. Each `op` has only some of the fields. */
export interface Question extends Record<Text, string> {
  value: Json;
  values: JsonObject;
  args: Json[];
  headers: Record<string, string>;
  at?: Failure['at'];
  /** The worker is not waiting for an answer. */
  isNotice?: boolean;
}

/** What one throws is sent back as `error`. */
export type Handlers = Record<string, (question: Question) => object | void | Promise<object | void>>;

/** A function that an outlet names runs between two questions. */
function tapHandlers(workerHost: WorkerHost): Handlers {
  const open: { resolve(result: Json): void; reject(error: Error): void; outcome: unknown }[] = [];
  return {
    call({ target, args }) {
      let ends!: Omit<(typeof open)[number], 'outcome'>;
      const call = new Promise<Json>((resolve, reject) => (ends = { resolve, reject }));
      open.push({ ...ends, outcome: workerHost.onCall(target, args, () => call) });
    },
    async returned({ value }) {
      const { resolve, outcome } = open.pop()!;
      resolve(value);
      const given = await outcome;
      return given === value ? {} : { value: given };
    },
    async raised() {
      const { reject, outcome } = open.pop()!;
      reject(new Error('It raised'));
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
    print: ({ text }) => workerHost.onPrint(text),
    open: ({ path }) => ({ value: workerHost.onOpen(path) }),
    connect: ({ target }) => workerHost.connect(target),
    exec: ({ target }) => workerHost.exec(target),
    passes: ({ method, url }) => ({ value: workerHost.passes(method, new URL(url)) }),
    request: ({ method, url, headers, body }) =>
      workerHost.reply({ method, url: new URL(url), headers, body }) as JsonObject,
  };
}
