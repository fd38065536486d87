// Serves Postgres's protocol to any number of connections from one session.
import type { Duplex } from 'node:stream';
import { changesTheSchema, statementsIn, withValues } from '../../../notation/sql.js';
import type { Host } from '../shared/kind.js';
import { readFrames } from '../shared/sockets.js';
import type { Postgres } from './database.js';
import { decode, encode, noticeOf, textsOf, valuesOf, type Message } from './messages.js';

const [SSL_REQUEST, VERSION_3] = [80877103, 3 << 16];
const SETTINGS = {
  ...{ server_version: '19.0', client_encoding: 'UTF8', server_encoding: 'UTF8', DateStyle: 'ISO, MDY' },
  ...{ TimeZone: 'UTC', integer_datetimes: 'on', standard_conforming_strings: 'on' },
};
const NOTHING = 'do $$ begin end $$';

export const speaksPostgres = (first: Buffer): boolean =>
  first.length >= 8 && (first.readInt32BE(4) === SSL_REQUEST || first.readInt16BE(4) === VERSION_3 >> 16);

interface Connection {
  socket: Duplex;
  /** Starts the names of its statements, which would otherwise be the same as another's. */
  prefix: string;
  queue: Message[];
  statements: Map<string, string>;
  /** The statement that it last parsed or bound, with its values. */
  sql: string;
  /** After an error, the protocol has everything skipped until the next Sync. */
  hasFailed: boolean;
  /** Since its last Sync it has only asked what statements take and give. */
  isAsking?: boolean;
  /** Its last Parse with no name, which anyone's next statement replaces. */
  unnamed?: { bytes: Buffer; isLost?: boolean };
}

export class Wire {
  private connections: Connection[] = [];
  /** The connection that is part of the way through its messages, and the one whose transaction is open. */
  private speaker: Connection | undefined;
  private owner: Connection | undefined;
  private patience: NodeJS.Timeout | undefined;

  constructor(
    private readonly postgres: Postgres,
    private readonly host: Host,
  ) {}

  reset(): void {
    if (this.speaker) this.postgres.send(encode('S'));
    Object.assign(this, { connections: [], speaker: undefined, owner: undefined, patience: undefined });
  }

  accept(socket: Duplex): void {
    const prefix = `${this.connections.length} `;
    const connection: Connection = { socket, prefix, queue: [], statements: new Map(), sql: '', hasFailed: false };
    this.connections.push(connection);
    let hasStarted = false;
    const lengthOf = (start: Buffer): number => (hasStarted ? 1 + start.readInt32BE(1) : start.readInt32BE(0));
    readFrames(socket, 5, lengthOf, (frame) => {
      if (hasStarted) return this.take(connection, decode(frame)[0]!);
      if (frame.readInt32BE(4) === SSL_REQUEST) return void socket.write('S');
      hasStarted = true;
      const settings = Object.entries(SETTINGS).map((setting) => encode('S', ...setting));
      socket.write(
        Buffer.concat([
          encode('R', Buffer.alloc(4)),
          ...settings,
          encode('K', Buffer.alloc(8)),
          encode('Z', Buffer.from('I')),
        ]),
      );
    });
    socket.on('close', () => this.take(connection, { type: 'X', body: Buffer.alloc(0) }));
  }

  private take(connection: Connection, message: Message): void {
    connection.queue.push(message);
    this.serve();
  }

  /** Others wait for an open transaction, unless it is itself waiting for one of them, who is then the `guest`. */
  private serve(guest?: Connection): void {
    for (;;) {
      const next = this.speaker ?? guest ?? this.owner ?? this.connections.find(({ queue }) => queue.length > 0);
      const message = next?.queue.shift();
      if (!message) break;
      guest = undefined;
      this.answer(next!, message);
    }
    if (this.patience || !this.owner || !this.connections.some(({ queue }) => queue.length > 0)) return;
    // The clock moves only once nothing else can happen.
    this.patience = setTimeout(() => {
      this.patience = undefined;
      const isSingle = ({ queue: [first] }: Connection): boolean =>
        first !== undefined && !/^\0?\s*(begin|start)\b/i.test(first.body.toString());
      const waiting = this.owner && this.connections.find(isSingle);
      if (waiting && !waiting.queue[0]!.body.includes('pg_'))
        this.host.gap({ kind: 'failure', cause: "a statement had to run inside another connection's transaction" });
      if (waiting) this.serve(waiting);
    }, 0);
  }

  private answer(connection: Connection, message: Message): void {
    const { postgres } = this;
    if (message.type === 'X') {
      if (this.speaker === connection) postgres.send(encode('S'));
      if (this.owner === connection) postgres.run('rollback');
      this.speaker = undefined;
      if (this.owner === connection) this.owner = undefined;
      return void connection.socket.end();
    }
    const isLast = message.type === 'S' || message.type === 'Q';
    if (connection.hasFailed && !isLast) return;
    const bytes = this.rewritten(connection, message);
    if (message.type === 'P' && message.body[0] === 0) connection.unnamed = { bytes };
    if (message.type === 'B' && connection.unnamed?.isLost) {
      postgres.send(Buffer.concat([connection.unnamed.bytes, encode('H')]));
      connection.unnamed = undefined;
    }
    connection.isAsking = (this.speaker !== connection || connection.isAsking) && /[PDH]/.test(message.type);
    const replies = postgres
      .send(isLast ? bytes : Buffer.concat([bytes, encode('H')]))
      .filter(({ type }) => type !== 'Z' || isLast);
    this.speaker = isLast ? undefined : connection;
    // A client may look a type up on another connection before it goes on, so the session is not held for it.
    if (message.type === 'H' && connection.isAsking) {
      postgres.send(encode('S'));
      this.speaker = undefined;
      if (connection.unnamed) connection.unnamed.isLost = true;
    }
    for (const reply of replies) this.observe(connection, reply);
    connection.hasFailed &&= !isLast;
    connection.socket.write(Buffer.concat(replies.map(({ type, body }) => encode(type, body))));
  }

  private observe(connection: Connection, reply: Message): void {
    const { postgres } = this;
    if (reply.type === 'E') {
      connection.hasFailed = true;
      postgres.failed(connection.sql, noticeOf(reply));
    } else if (reply.type === 'C') {
      const count = /(\d+)\0$/.exec(reply.body.toString())?.[1];
      if (count) postgres.statements.ran(connection.sql, Number(count));
    } else if (reply.type === 'Z') {
      const isIdle = reply.body.toString() === 'I';
      this.owner = isIdle ? undefined : (this.owner ?? connection);
      if (isIdle) postgres.commit();
      else if (this.owner !== connection) reply.body = Buffer.from('I');
    }
  }

  private rewritten(connection: Connection, { type, body }: Message): Buffer {
    const own = (name: string): string => name && connection.prefix + name;
    if (type === 'Q') return encode(type, (connection.sql = this.withoutDefinitions(textsOf(body, 1)[0][0]!)));
    if (type === 'P') {
      const [[name, sql], rest] = textsOf(body, 2);
      connection.statements.set(name!, (connection.sql = this.withoutDefinitions(sql!)));
      return encode(type, own(name!), connection.sql, rest);
    }
    if (type === 'B') {
      const [[portal, name], rest] = textsOf(body, 2);
      connection.sql = withValues(connection.statements.get(name!) ?? '', valuesOf(rest));
      return encode(type, portal!, own(name!), rest);
    }
    const isOfStatement = (type === 'D' || type === 'C') && body.toString('latin1', 0, 1) === 'S';
    return isOfStatement ? encode(type, `S${own(textsOf(body.subarray(1), 1)[0][0]!)}`) : encode(type, body);
  }

  private withoutDefinitions(sql: string): string {
    if (!/\b(create|alter|drop)\s/i.test(sql)) return sql;
    const statements = statementsIn(sql);
    if (!statements.some((statement) => changesTheSchema(statement) || /^do\b/i.test(statement))) return sql;
    this.postgres.define(statements);
    return NOTHING;
  }
}
