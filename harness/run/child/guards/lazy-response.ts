export type Payload = {
  status: number;
  headers: Record<string, string>;
  body?: string;
};

/**
 * A `Response` that is built only if it is asked for more than its status, its URL or one reading of its body. Building
 * one, with its stream, costs more than the rest of a run.
 */
export function lazyResponse({ body, ...head }: Payload, url: string): Response {
  let built: Response | undefined;
  let isRead = false;
  const real = (): Response => {
    if (built) return built;
    built = Object.defineProperty(new Response(body, head), 'url', { value: url });
    if (isRead) void built.arrayBuffer();
    return built;
  };
  const text = async (): Promise<string> => {
    if (built || isRead || body?.startsWith('\ufeff')) return real().text();
    isRead = true;
    return body ?? '';
  };
  const json = async (): Promise<unknown> => JSON.parse(await text());
  // `await` looks for `then`. What the agent sets on the response is kept here too.
  const own = { status: head.status, ok: head.status < 300, url, text, json, then: undefined };
  return new Proxy({} as Response, {
    get(set, key) {
      const known = [set, own].find((members) => Object.hasOwn(members, key));
      const value: unknown = Reflect.get(known ?? real(), key);
      return !known && typeof value === 'function' && key !== 'constructor' ? value.bind(real()) : value;
    },
    has: (set, key) => key in set || key in Response.prototype,
    getPrototypeOf: () => Response.prototype,
  });
}
