import type { Reply } from '../../model/contract.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { Exchange, RunRequest } from '../../model/run.js';
import { unwrap } from '../../value/json.js';
import { bestTarget } from '../../value/target.js';
import { Fault, raise } from './fault.js';
import { isAllowed } from './guards/connections.js';
import type { Outgoing, Responder } from './guards/requests.js';

const UNAVAILABLE: Reply = { status: 503, json: { error: 'Service unavailable' } };

function fieldsOf(pairs: Iterable<[string, string]>): JsonObject {
  const fields = new Map<string, Json[]>();
  for (const [name, value] of pairs) fields.set(name, [...(fields.get(name) ?? []), value]);
  return Object.fromEntries([...fields].map(([name, values]) => [name, values.length > 1 ? values : values[0]!]));
}

/** What a request says: its body as JSON, form fields or text, or else its query. */
function contentOf({ url, contentType, body }: Outgoing): Json {
  if (body === '') return url.search ? fieldsOf(url.searchParams) : null;
  if (contentType.includes('x-www-form-urlencoded') && unwrap(body) === body)
    return fieldsOf(new URLSearchParams(body));
  const boundary = /^multipart\/.*boundary="?([^";]+)/.exec(contentType)?.[1];
  if (!boundary) return unwrap(body);
  const parts = body.split(`--${boundary}`).map((part) => /\bname="([^"]*)".*?\r\n\r\n(.*)\r\n$/s.exec(part));
  return fieldsOf(parts.flatMap((match) => (match ? [[match[1]!, match[2]!] as [string, string]] : [])));
}

/** Answers the agent's requests from the contract's `backend`. */
export class StubBackend implements Responder {
  private request: RunRequest = { start: {}, backend: {}, steps: [] };
  private onExchange: (exchange: Exchange, bytes: number) => void = () => {};
  private served = 0;

  serve(request: RunRequest, onExchange: StubBackend['onExchange']): void {
    this.request = request;
    this.onExchange = onExchange;
    this.served = 0;
  }

  passes(method: string, url: URL): boolean {
    const address = `${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`;
    return isAllowed(address) && !bestTarget(Object.keys(this.request.backend), `${method} ${url.href}`);
  }

  reply(outgoing: Outgoing): Reply {
    const { method, url, body } = outgoing;
    const { backend, outage, borrow = [] } = this.request;
    const target = `${method} ${url.href}`;
    const stub = bestTarget(Object.keys(backend), target);
    const lender = borrow.slice(this.served).find((exchange) => exchange.target.startsWith(`${method} ${url.origin}`));
    const entry = stub ?? lender?.entry;
    if (entry === undefined) {
      const line = `'${method} ${url.origin}${url.pathname}'`;
      const fix = `Add to the contract: backend: { ${line}: { status: 200, json: {} } }`;
      throw raise(new Fault('request-unstubbed', `sent ${line}, which has no reply. ${fix}`));
    }
    this.served++;
    const isDown = outage?.entry === entry;
    const reply = isDown ? UNAVAILABLE : (backend[entry] ?? lender!.reply);
    const exchange: Exchange = { target, body: contentOf(outgoing), entry, reply, borrowed: stub ? undefined : true };
    this.onExchange(exchange, Buffer.byteLength(body || url.search));
    if (isDown && outage.how === 'throw') throw new TypeError('fetch failed');
    return reply;
  }
}
