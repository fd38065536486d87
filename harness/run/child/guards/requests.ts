import http from 'node:http';
import https from 'node:https';
import { Duplex } from 'node:stream';
import type { Reply } from '../../../model/contract.js';
import type { Place } from '../../../model/scan.js';
import { partOf } from '../stand-ins/stand-in.js';
import { lazyResponse, type Payload } from './lazy-response.js';
import { patch } from './patch.js';

export interface Outgoing {
  method: string;
  url: URL;
  /** By their names in lower case. */
  headers: Record<string, string>;
  body: string;
}

/** Gives the reply to a request, or `undefined` to let it reach an allowed address. Throws for a network failure. */
export interface Responder {
  passes(method: string, url: URL): boolean;
  /** The lines that are making a request. Its body may come later, when they are no longer running. */
  running(): Place[];
  reply(request: Outgoing, callers?: Place[]): Reply | Promise<Reply>;
}

export function payloadOf({ status = 200, json, text, headers }: Reply): Payload {
  const body = json === undefined ? text : JSON.stringify(json);
  const type = json === undefined ? 'text/plain' : 'application/json';
  const named = Object.entries(headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]);
  const mayHaveBody = ![204, 205, 304].includes(status);
  return {
    status,
    headers: { 'content-type': type, ...Object.fromEntries(named) },
    body: mayHaveBody ? body : undefined,
  };
}

/** A request that can be read from its arguments. Building a `Request` costs as much as a whole tool call. */
function isSimple(to: unknown, { body, method = 'GET' }: RequestInit = {}): boolean {
  return (
    typeof to === 'string' &&
    URL.canParse(to) &&
    (body === undefined || (typeof body === 'string' && !/^(GET|HEAD)$/i.test(method)))
  );
}

function stubFetch(responder: Responder): void {
  const realFetch = globalThis.fetch;
  globalThis.fetch = async (input, given) => {
    const init = partOf(given?.body) ? { ...given, body: String(given!.body) } : given;
    // Tools written for a browser send to their own origin.
    const to = typeof input === 'string' && input.startsWith('/') ? new URL(input, 'http://localhost') : input;
    const request = isSimple(to, init) ? undefined : new Request(to, init);
    (request ?? init)?.signal?.throwIfAborted();
    const method = (request ?? init)?.method?.toUpperCase() ?? 'GET';
    const url = new URL(request?.url ?? (to as string));
    if (!url.protocol.startsWith('http') || responder.passes(method, url))
      return realFetch(request ?? to, request ? undefined : init);
    const callers = responder.running();
    const headers = Object.fromEntries(request?.headers ?? (init?.headers ? new Headers(init.headers) : []));
    const sent = request ? await request.text() : ((init?.body as string | undefined) ?? '');
    const reply = responder.reply({ method, url, headers, body: sent }, callers);
    return lazyResponse(payloadOf(reply instanceof Promise ? await reply : reply), url.href);
  };
}

/** Two ends of a connection that never leaves the process. */
function socketPair(): [Duplex, Duplex] {
  const end = (other: () => Duplex): Duplex => {
    const socket = new Duplex({
      read() {},
      write(chunk, _, done) {
        other().push(chunk);
        done();
      },
      final(done) {
        other().push(null);
        done();
      },
    });
    const ignore = (): Duplex => socket;
    return Object.assign(socket, {
      setTimeout: ignore,
      setNoDelay: ignore,
      setKeepAlive: ignore,
      ref: ignore,
      unref: ignore,
    });
  };
  const pair: [Duplex, Duplex] = [end(() => pair[1]), end(() => pair[0])];
  return pair;
}

/** Answers one request with Node's own server, so that clients such as axios see a real response. */
function connectTo(responder: Responder, url: URL, callers: Place[]): Duplex {
  const [client, server] = socketPair();
  const answer: http.RequestListener = (request, response) => {
    const chunks: Buffer[] = [];
    request.on('data', (chunk: Buffer) => chunks.push(chunk));
    request.on('end', async () => {
      try {
        const sent = { headers: request.headers as Outgoing['headers'], body: Buffer.concat(chunks).toString() };
        const { status, headers, body } = payloadOf(
          await responder.reply({ method: request.method!, url, ...sent }, callers),
        );
        response.sendDate = false;
        response.writeHead(status, { ...headers, connection: 'close' }).end(body);
      } catch (error) {
        client.destroy(error as Error);
      }
    });
  };
  http.createServer(answer).emit('connection', server);
  return client;
}

function urlOf(protocol: string, given: URL | undefined, options: http.RequestOptions): URL {
  const host = options.hostname ?? given?.hostname ?? options.host ?? 'localhost';
  const port = options.port ?? given?.port;
  const path = options.path ?? (given ? given.pathname + given.search : '/');
  return new URL(`${protocol}//${host}${port && !/:\d+$/.test(host) ? `:${port}` : ''}${path}`);
}

function stubHttp(responder: Responder): void {
  const plainRequest = http.request;
  for (const [module, protocol] of [
    [http, 'http:'],
    [https, 'https:'],
  ] as const) {
    patch(module, 'request', (original) => (...args) => {
      const given = typeof args[0] === 'string' || args[0] instanceof URL ? new URL(args[0]) : undefined;
      const options = (args.slice(given ? 1 : 0).find((arg) => typeof arg === 'object') ?? {}) as http.RequestOptions;
      const url = urlOf(protocol, given, options);
      if (responder.passes(options.method?.toUpperCase() ?? 'GET', url)) return original(...args);
      const { method, headers, auth, signal } = options;
      const local = { method, headers, auth, signal, host: url.hostname, path: url.pathname + url.search };
      const onResponse = args.find((arg) => typeof arg === 'function') as (() => void) | undefined;
      const callers = responder.running();
      return plainRequest({ ...local, createConnection: () => connectTo(responder, url, callers) }, onResponse);
    });
    patch(
      module,
      'get',
      () =>
        (...args) =>
          module.request(...(args as [string])).end(),
    );
  }
}

/** Sends what `fetch`, `http` and `https` would send to the responder. */
export function stubRequests(responder: Responder): void {
  stubFetch(responder);
  stubHttp(responder);
}
