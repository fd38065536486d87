import { bodyRefuses, refusingBody } from '../../guess/refusal.js';
import { formFields } from '../../json/embedded.js';
import { leavesOf, unwrap } from '../../json/values.js';
import type { Reply } from '../../model/contract.js';
import type { Json } from '../../model/json.js';
import { UNAVAILABLE, type RunRequest } from '../../model/run.js';
import type { Place } from '../../model/scan.js';
import { REPLY_OF } from '../../notation/effects.js';
import { tableStubs } from '../../notation/postgrest.js';
import { bestTarget } from '../../notation/target.js';
import type { Databases } from '../databases/running.js';
import { Fault, raise } from './fault.js';
import { addressAt, isAllowed } from './guards/connections.js';
import type { Outgoing, Responder } from './guards/requests.js';
import type { Entry, Ledger } from './ledger.js';
import { Rows } from './rows.js';

/** They tell how a request travels, and nothing of the conversation. */
const TRANSPORT = /^(content-(type|length)|accept(-.*)?|host|connection|transfer-encoding|user-agent)$/;

/** What a request says: its body as JSON, form fields or text, or else its query. */
function contentOf({ url, headers, body }: Outgoing): Json {
  const contentType = headers['content-type'] ?? '';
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
  private served = 0;
  private rows = new Rows();
  databases: Databases | undefined;

  /** With `standsIn`, a request that has no stub is accepted. */
  constructor(
    private readonly ledger: () => Ledger,
    private readonly standsIn: boolean,
  ) {}

  serve(request: RunRequest): void {
    this.request = request;
    this.served = 0;
    this.rows = new Rows();
  }

  passes(method: string, url: URL): boolean {
    return isAllowed(addressAt(url)) && !bestTarget(Object.keys(this.request.backend), `${method} ${url.href}`);
  }

  running(): Place[] {
    return this.ledger().running();
  }

  reply(outgoing: Outgoing, callers?: Place[]): Reply | Promise<Reply> {
    const { method, url, body } = outgoing;
    const { backend, borrow = [] } = this.request;
    const target = `${method} ${url.href}`;
    const stub = bestTarget(Object.keys(backend), target);
    const fromDatabase = stub ? undefined : this.databases?.answer(outgoing, false);
    if (fromDatabase) return fromDatabase;
    const lender = this.standsIn
      ? undefined
      : borrow.slice(this.served).find((sent) => sent.target.startsWith(`${method} ${url.origin}`));
    const entry = stub ?? lender?.entry ?? this.entryFor(outgoing);
    if (!stub && !lender && !this.standsIn) {
      const request = `${method} ${url.origin}${url.pathname}`;
      const fix = `Add to the contract: backend: { '${entry}': { status: 200, json: {} } }`;
      throw raise(new Fault('request-unstubbed', `sent '${request}', which has no reply. ${fix}`, { request }));
    }
    this.served++;
    const ledger = this.ledger();
    const payload = contentOf(outgoing);
    const usual = backend[entry] ?? lender?.reply ?? { json: `[${REPLY_OF}${url.host}]` };
    const sent: Entry = { kind: 'request', target, entry, payload, bytes: Buffer.byteLength(body || url.search) };
    const failing = ledger.failing(sent);
    const refusal = failing === 'body' ? { json: refusingBody({ ...sent, step: 0, reply: usual }) } : UNAVAILABLE;
    const given = failing ? refusal : usual;
    const own = Object.entries(outgoing.headers).filter(([name]) => !TRANSPORT.test(name));
    const headers = own.length > 0 ? Object.fromEntries(own) : undefined;
    const record = (reply: Reply): Reply => {
      // A stub that gives back what was written may give back a field named `error`.
      const isRefused =
        (reply.status ?? 200) >= 400 || (given.remembers !== true && bodyRefuses(reply.json ?? reply.text));
      ledger.add(
        { ...sent, headers, reply, refused: isRefused || undefined, borrowed: !stub && lender ? true : undefined },
        callers,
      );
      if (failing === 'throw') throw new TypeError('fetch failed');
      return reply;
    };
    if (!stub || !given.remembers) return record(given);
    const fromEngine = tableStubs({ [stub]: given }).length > 0 ? this.databases?.answer(outgoing, true) : undefined;
    if (!fromEngine) return record(this.rows.answer(stub, given, outgoing, payload));
    return fromEngine.then((reply) => record({ ...reply, remembers: method === 'POST' || 'merge' }));
  }

  /** The entry that a stub for a request would have. An argument in the path differs in a replay, and may be a secret. */
  private entryFor({ method, url }: Outgoing): string {
    const given = this.request.steps.flatMap((step) => leavesOf('tool' in step ? step.args : null));
    const values = given.map(({ value }) => encodeURIComponent(value).toLowerCase());
    return `${method} ${url.origin}${url.pathname.replace(/[^/]+/g, (part) => (values.includes(part.toLowerCase()) ? '*' : part))}`;
  }
}
