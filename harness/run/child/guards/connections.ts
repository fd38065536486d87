import childProcess from 'node:child_process';
import dgram from 'node:dgram';
import dns from 'node:dns';
import net from 'node:net';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import workerThreads from 'node:worker_threads';
import { Fault, raise } from '../fault.js';
import { patch, type AnyFunction } from './patch.js';

const DATABASE_PORTS: Record<string, string> = { 5432: 'postgres', 27017: 'mongodb', 6379: 'redis' };

let allowed: readonly string[] = [];

export function isAllowed(address: string): boolean {
  const loopback = (text: string): string => text.replace(/^(localhost|\[?::1\]?)(?=:\d+$|$)/, '127.0.0.1');
  return allowed.some((entry) => loopback(entry.replace(/^\w+:\/\/|\/$/g, '')) === loopback(address));
}

function refuse(code: string, action: string, entry: string, better?: string): Fault {
  const fix = `${better ? `${better} Or swap` : 'Swap'} the module that does it in \`mocks\`, or if it is safe to run for real, unguarded, add to the contract: allow: ['${entry}']`;
  return raise(new Fault(code, `tried to ${action}, which was refused. ${fix}`));
}

export function refuseConnection(address: string): Fault {
  const name = DATABASE_PORTS[address.slice(address.lastIndexOf(':') + 1)];
  const embed = name && `Run it in the check's own process, with databases: { ${name}: {} } in the contract.`;
  return refuse('connection-refused', `connect to ${address}`, address, embed);
}

export function checkAddress(address: string): void {
  if (!isAllowed(address)) throw refuseConnection(address);
}

/** A URL's host and port, as `allow` names them. */
export function addressAt({ hostname, port, protocol }: URL): string {
  return `${hostname}:${port || (/^(http|ws):/.test(protocol) ? 80 : 443)}`;
}

export function checkProgram(program: string): void {
  if (!allowed.includes(`exec ${program}`))
    throw refuse('subprocess-refused', `start the program ${program}`, `exec ${program}`);
}

export function checkAddon(name: string): void {
  if (!allowed.includes(`addon ${name}`))
    throw refuse('addon-refused', `use the native addon ${name} (no guard can see what it opens)`, `addon ${name}`);
}

export function addressOf(args: unknown[]): string {
  const [first, second] = Array.isArray(args[0]) ? (args[0] as unknown[]) : args;
  if (typeof first !== 'object') {
    return Number.isNaN(Number(first))
      ? String(first)
      : `${typeof second === 'string' ? second : 'localhost'}:${first}`;
  }
  const { path, host, port } = first as { path?: string; host?: string; port?: number };
  return path || `${host ?? 'localhost'}:${port}`;
}

function guardSockets(): void {
  patch(
    net.Socket.prototype,
    'connect',
    (connect) =>
      function (...args) {
        const address = addressOf(args);
        if (isAllowed(address)) return connect.apply(this, args);
        const fault = refuseConnection(address);
        process.nextTick(() => (this as net.Socket).destroy(fault));
        return this;
      },
  );
  // An entry module often starts its server on import. Nothing is to reach it, so it opens no port.
  patch(
    net.Server.prototype,
    'listen',
    () =>
      function (...args) {
        const server = this as net.Server;
        const port = Number((args[0] as { port?: number } | undefined)?.port ?? args[0]) || 0;
        server.address = () => ({ address: '127.0.0.1', family: 'IPv4', port });
        if (typeof args.at(-1) === 'function') server.once('listening', args.at(-1) as () => void);
        process.nextTick(() => server.emit('listening'));
        return server;
      },
  );
  for (const name of ['send', 'connect']) {
    patch(
      dgram.Socket.prototype,
      name,
      (original) =>
        function (...args) {
          const port = args.findLastIndex((arg) => typeof arg === 'number');
          const address = addressOf(args.slice(port));
          if (port < 0 || isAllowed(address)) return original.apply(this, args);
          throw refuse('connection-refused', `send a datagram to ${address}`, address);
        },
    );
  }
}

function guardLookups(): void {
  for (const owner of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
    for (const name of Object.keys(dns).filter((key) => /^(lookup|resolve|reverse)/.test(key))) {
      patch(
        owner,
        name,
        (original) =>
          function (...args) {
            const host = String(args[0]);
            const isLocal = name === 'lookup' && (host === 'localhost' || net.isIP(host) > 0);
            if (isLocal || allowed.some((entry) => entry.replace(/^\w+:\/\//, '').startsWith(`${host}:`)))
              return original.apply(this, args);
            throw refuse('connection-refused', `look up ${host}`, `${host}:<port>`);
          },
      );
    }
  }
}

function guardSubprocesses(): void {
  for (const name of ['spawn', 'spawnSync', 'exec', 'execSync', 'execFile', 'execFileSync', 'fork']) {
    const guard =
      (original: AnyFunction): AnyFunction =>
      (...args) => {
        const program = name === 'fork' ? 'node' : basename(String(args[0]).trim().split(/\s/)[0]!);
        checkProgram(program);
        return original(...args);
      };
    patch(childProcess, name, (original) => {
      const custom = (original as { [promisify.custom]?: AnyFunction })[promisify.custom];
      return Object.defineProperty(guard(original), promisify.custom, { value: custom && guard(custom) });
    });
  }
}

/** A worker thread has its own `fs` and `net`, which no guard reaches. */
function guardWorkers(): void {
  if (allowed.includes('worker')) return;
  workerThreads.Worker = new Proxy(workerThreads.Worker, {
    construct() {
      throw refuse('subprocess-refused', 'start a worker thread', 'worker');
    },
  });
}

/** Refuses every connection and subprocess that the contract does not allow. */
export function guardConnections(allow: readonly string[]): void {
  allowed = allow;
  guardSockets();
  guardLookups();
  guardSubprocesses();
  guardWorkers();
}
