import type { Json, JsonObject } from '../../model/json.js';
import type { Outpost } from '../../model/outpost.js';
import type { Failure } from '../../model/run.js';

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
function tapHandlers(outpost: Outpost): Handlers {
  const open: { end(isTaken: boolean): void; outcome: unknown }[] = [];
  return {
    offer({ args }) {
      let end!: (isTaken: boolean) => void;
      const call = new Promise<void>((resolve, reject) => {
        end = (isTaken) => (isTaken ? resolve() : reject(new Error('It raised')));
      });
      open.push({ end, outcome: outpost.onCall(args, () => call) });
    },
    async taken({ value }) {
      const { end, outcome } = open.pop()!;
      end(value === true);
      await outcome;
    },
  };
}

/** The answers that are the same for every tool: those of the guards, the backend and the desk. */
export function servicesOf(outpost: Outpost): Handlers {
  let imported = (): void => {};
  return {
    ...tapHandlers(outpost),
    lost: ({ value }) => outpost.lose(String(value)),
    importing: ({ value }) => (value ? void (imported = outpost.importing()) : imported()),
    connect: ({ target }) => outpost.connect(target),
    exec: ({ target }) => outpost.exec(target),
    passes: ({ method, url }) => ({ value: outpost.passes(method, new URL(url)) }),
    request: ({ method, url, contentType, body }) =>
      outpost.reply({ method, url: new URL(url), contentType, body }) as JsonObject,
  };
}
