import { formFields } from '../../json/embedded.js';
import { leavesOf, unwrap } from '../../json/values.js';
import type { Reply } from '../../model/contract.js';
import type { Json } from '../../model/json.js';
import { UNAVAILABLE, type Exchange, type RunRequest } from '../../model/run.js';
import { bestTarget } from '../../notation/target.js';
import { Fault, raise } from './fault.js';
import { isAllowed } from './guards/connections.js';
import type { Outgoing, Responder } from './guards/requests.js';
import { Rows } from './rows.js';

/** What a request says: its body as JSON, form fields or text, or else its query. */
function contentOf({ url, contentType, body }: Outgoing): Json {
  if (body === '') return url.search ? formFields(url.searchParams) : null;
  if (contentType.includes('x-www-form-urlencoded') && unwrap(body) === body)
    return formFields(new URLSearchParams(body));
  const boundary = /^multipart\/.*boundary="?([^";]+)/.exec(contentType)?.[1];
  if (!boundary) return unwrap(body);
  const parts = body.split(`--${boundary}`).map((part) => /\bname="([^"]*)".*?\r\n\r\n(.*)\r\n$/s.exec(part));
  return formFields(parts.flatMap((match) => (match ? [[match[1]!, match[2]!] as [string, string]] : [])));
}

/** Answers the agent's requests from the contract's `backend`. */
export class StubBackend implements Responder {
  private request: RunRequest = { start: {}, backend: {}, steps: [] };
  private onExchange: (exchange: Exchange, bytes: number) => void = () => {};
  private served = 0;
  private rows = new Rows();

  serve(request: RunRequest, onExchange: StubBackend['onExchange']): void {
    this.request = request;
    this.onExchange = onExchange;
    this.served = 0;
    this.rows = new Rows();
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
      const request = `${method} ${url.origin}${url.pathname}`;
      // An argument in the path differs in a replay, and may be a secret that the message will mask.
      const given = this.request.steps.flatMap((step) => leavesOf('tool' in step ? step.args : null));
      const values = given.map(({ value }) => encodeURIComponent(value).toLowerCase());
      const path = url.pathname.replace(/[^/]+/g, (part) => (values.includes(part.toLowerCase()) ? '*' : part));
      const fix = `Add to the contract: backend: { '${method} ${url.origin}${path}': { status: 200, json: {} } }`;
      throw raise(new Fault('request-unstubbed', `sent '${request}', which has no reply. ${fix}`, { request }));
    }
    this.served++;
    const isDown = outage?.entry === entry;
    const content = contentOf(outgoing);
    const given = isDown ? UNAVAILABLE : (backend[entry] ?? lender!.reply);
    const reply = stub && given.remembers ? this.rows.answer(stub, given, method, url, content) : given;
    const exchange: Exchange = { target, body: content, entry, reply, borrowed: stub ? undefined : true };
    this.onExchange(exchange, Buffer.byteLength(body || url.search));
    if (isDown && outage.how === 'throw') throw new TypeError('fetch failed');
    return reply;
  }
}
