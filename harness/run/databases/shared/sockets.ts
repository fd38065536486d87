// Leads a client's connection to an engine in this process. No port is opened.
import dns from 'node:dns';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import { Duplex } from 'node:stream';
import tls from 'node:tls';
import { addressOf, isAllowed, refuseConnection } from '../../child/guards/connections.js';
import { patch } from '../../child/guards/patch.js';
import type { Engine } from './kind.js';

type Wire = NonNullable<Engine['wire']>;

interface Options {
  socket?: object;
  onread?: { callback(length: number, bytes: Buffer): void };
}

export class Sockets {
  private readonly joined = new WeakSet<object>();
  private run = 0;

  constructor(private readonly wires: Wire[]) {
    const join = this.join.bind(this);
    patch(
      net.Socket.prototype,
      'connect',
      (connect) =>
        function (...args) {
          return isAllowed(addressOf(args)) ? connect.apply(this, args) : join(this as net.Socket, args.flat());
        },
    );
    // There is nobody to keep the bytes from, so a connection is called secure and stays as it is.
    patch(tls, 'connect', (connect) => (...args) => {
      const { socket: plain } = Object(args.find((arg) => typeof arg === 'object')) as Options;
      if (plain ? !this.joined.has(plain) : isAllowed(addressOf(args))) return connect(...args);
      const socket =
        (plain as net.Socket | undefined) ??
        join(
          new net.Socket(),
          args.filter((arg) => typeof arg !== 'function'),
        );
      if (typeof args.at(-1) === 'function') socket.once('secureConnect', args.at(-1) as () => void);
      setImmediate(() => socket.emit('secureConnect'));
      return Object.assign(socket, { encrypted: true, authorized: true, getPeerCertificate: () => ({}) });
    });
    // Some clients look their host up before they connect. The connection is still judged by what it says.
    patch(
      dns.promises,
      'lookup',
      (lookup) =>
        async (...args) =>
          String(args[0]).endsWith('.example') ? { address: '192.0.2.1', family: 4 } : lookup(...args),
    );
    syncBuiltinESMExports();
  }

  /** The last run's clients are told nothing, as they would only connect again. */
  reset(): void {
    this.run++;
  }

  private join(client: net.Socket, args: unknown[]): net.Socket {
    const { run } = this;
    const address = addressOf(args);
    const { onread } = Object(args[0]) as Options;
    const later = (action: () => void): void =>
      process.nextTick(() => run === this.run && !client.destroyed && action());
    const server = new Duplex({
      read() {},
      write(chunk: Buffer, _, done) {
        later(() => (onread ? onread.callback(chunk.length, chunk) : client.push(chunk)));
        done();
      },
      final(done) {
        later(() => client.push(null));
        done();
      },
    });
    let wire: Wire | undefined;
    const refuse = (): void => void client.destroy(refuseConnection(address));
    // A client that waits to be greeted is of some other protocol.
    const silence = this.wires.some(({ port }) => address.endsWith(`:${port}`)) ? undefined : setTimeout(refuse, 0);
    const send = (chunk: Buffer): void => {
      clearTimeout(silence);
      if (!wire) (wire = this.wires.find(({ speaks }) => speaks(chunk)))?.accept(server);
      if (wire) process.nextTick(() => run === this.run && server.push(chunk));
      else refuse();
    };
    const same = (): net.Socket => client;
    Object.assign(client, {
      ...{ connecting: true, setNoDelay: same, setKeepAlive: same, setTimeout: same, ref: same, unref: same },
      ...{
        _read() {},
        _writev: undefined,
        pause: Duplex.prototype.pause,
        resume: Duplex.prototype.resume,
        read: Duplex.prototype.read,
      },
      _write(chunk: Buffer | string, encoding: BufferEncoding, done: () => void) {
        send(typeof chunk === 'string' ? Buffer.from(chunk, encoding) : Buffer.from(chunk));
        done();
      },
      _final(done: () => void) {
        later(() => client.push(null) || client.resume());
        done();
      },
      _destroy(error: Error | null, done: (error: Error | null) => void) {
        clearTimeout(silence);
        process.nextTick(() => run === current() && server.destroy());
        done(error);
        process.nextTick(() => client.emit('close', Boolean(error)));
      },
    });
    const current = (): number => this.run;
    this.joined.add(client);
    if (typeof args.at(-1) === 'function') client.once('connect', args.at(-1) as () => void);
    later(() => {
      Object.assign(client, { connecting: false }).emit('connect');
      client.emit('ready');
    });
    return client;
  }
}

/** Calls `onFrame` with each whole message of a stream. `lengthOf` is given at least `header` bytes of its start. */
export function readFrames(
  socket: Duplex,
  header: number,
  lengthOf: (start: Buffer) => number,
  onFrame: (frame: Buffer) => void,
): void {
  let held = Buffer.alloc(0);
  socket.on('data', (chunk: Buffer) => {
    held = Buffer.concat([held, chunk]);
    while (held.length >= header && held.length >= lengthOf(held)) {
      const frame = held.subarray(0, lengthOf(held));
      held = held.subarray(frame.length);
      onFrame(frame);
    }
  });
}
