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
/** Only the function is watched. */
const NOTIFY = /^\s*notify\s+"?(\w+)"?\s*,\s*('.*')[\s;]*$/is;
const NOTHING = 'do $$ begin end $$';

export const speaksPostgres = (first: Buffer): boolean =>
  first.length >= 8 && (first.readInt32BE(4) === SSL_REQUEST || first.readInt16BE(4) === VERSION_3 >> 16);

interface Connection {
  socket: Duplex;
  /** Starts the names of its statements, which would otherwise be the same as another's. */
  prefix: string;
  /** Each batch ends with the message after which a client waits: a Flush, a Sync or a Query. */
  batches: Message[][];
  statements: Map<string, string>;
  /** Its last Parse with no name, while it has yet to be bound. Anyone's next statement replaces that. */
  unnamed?: Buffer;
}

const typesOf = (batch: Message[]): string => batch.map(({ type }) => type).join('');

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
    const connection: Connection = { socket, prefix, batches: [], statements: new Map() };
    const held: Message[] = [];
    const take = (message: Message): void => {
      held.push(message);
      if (!/[HSQX]/.test(message.type)) return;
      connection.batches.push(held.splice(0));
      this.serve();
    };
    this.connections.push(connection);
    let hasStarted = false;
    const lengthOf = (start: Buffer): number => (hasStarted ? 1 + start.readInt32BE(1) : start.readInt32BE(0));
    readFrames(socket, 5, lengthOf, (frame) => {
      if (hasStarted) return take(decode(frame)[0]!);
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
    socket.on('close', () => take({ type: 'X', body: Buffer.alloc(0) }));
  }

  /** Others wait for an open transaction, unless it is itself waiting for one of them, who is then the `guest`. */
  private serve(guest?: Connection): void {
    const isWaiting = ({ batches }: Connection): boolean => batches.length > 0;
    for (;;) {
      const next = this.speaker ?? guest ?? this.owner ?? this.connections.find(isWaiting);
      const batch = next?.batches.shift();
      if (!batch) break;
      guest = undefined;
      if (typesOf(batch).endsWith('X')) this.close(next!);
      else this.answer(next!, batch);
    }
    if (this.patience || !this.owner || !this.connections.some(isWaiting)) return;
    // The clock moves only once nothing else can happen.
    this.patience = setTimeout(() => {
      this.patience = undefined;
      const textOf = ({ batches }: Connection): string => batches[0]![0]!.body.toString();
      const waiting = this.connections.filter(isWaiting).find((each) => !/^\0?\s*(begin|start)\b/i.test(textOf(each)));
      if (!waiting || !this.owner) return;
      if (!textOf(waiting).includes('pg_'))
        this.host.gap({ kind: 'failure', cause: "a statement had to run inside another connection's transaction" });
      this.serve(waiting);
    }, 0);
  }

  private close(connection: Connection): void {
    if (this.speaker === connection) this.postgres.send(encode('S'));
    if (this.owner === connection) this.postgres.run('rollback');
    this.speaker = undefined;
    if (this.owner === connection) this.owner = undefined;
    connection.socket.end();
  }

  private answer(connection: Connection, batch: Message[]): void {
    const { postgres } = this;
    const types = typesOf(batch);
    if (connection.unnamed && types.startsWith('B')) postgres.send(Buffer.concat([connection.unnamed, encode('H')]));
    const sql: string[] = [];
    const bytes = batch.map((message) => this.rewritten(connection, message, sql));
    const isOver = !types.endsWith('H');
    // PGlite also says that it is ready after an error, where a server would wait for the Sync.
    const replies = postgres
      .send(Buffer.concat(bytes))
      .filter(({ type }, at, all) => type !== 'Z' || (isOver && at === all.length - 1));
    // A client that only asks what a statement takes may look a type up on another connection before it goes on.
    const onlyAsks = this.speaker !== connection && /^[PD]+H$/.test(types);
    if (onlyAsks) postgres.send(encode('S'));
    connection.unnamed = onlyAsks
      ? bytes.findLast((_, at) => batch[at]!.type === 'P' && batch[at]!.body[0] === 0)
      : undefined;
    this.speaker = isOver || onlyAsks ? undefined : connection;
    for (const reply of replies) this.observe(connection, reply, sql);
    connection.socket.write(Buffer.concat(replies.map(({ type, body }) => encode(type, body))));
  }

  /** `sql` are the batch's statements that have yet to be answered. */
  private observe(connection: Connection, reply: Message, sql: string[]): void {
    const { postgres } = this;
    const current = sql[0] ?? '';
    if (reply.type === 'E') postgres.failed(current, noticeOf(reply));
    else if (reply.type === 'C') {
      const count = /(\d+)\0$/.exec(reply.body.toString())?.[1];
      if (count) postgres.statements.ran(current, Number(count));
      if (sql.length > 1) sql.shift();
    } else if (reply.type === 'Z') {
      const isIdle = reply.body.toString() === 'I';
      this.owner = isIdle ? undefined : (this.owner ?? connection);
      if (isIdle) postgres.commit();
      else if (this.owner !== connection) reply.body = Buffer.from('I');
    }
  }

  /** A message as the session is to get it. The statement that it runs is added to `sql`, with its values. */
  private rewritten({ prefix, statements }: Connection, { type, body }: Message, sql: string[]): Buffer {
    const own = (name: string): string => name && prefix + name;
    const [[first = '', second = ''], rest] = textsOf(body, { Q: 1, P: 2, B: 2 }[type] ?? 0);
    if (type === 'Q' || type === 'P') {
      const text = this.withoutDefinitions(type === 'Q' ? first : second).replace(NOTIFY, `select pg_notify('$1', $2)`);
      sql.push(text);
      if (type === 'P') statements.set(first, text);
      return type === 'Q' ? encode(type, text) : encode(type, own(first), text, rest);
    }
    if (type === 'B') {
      const text = statements.get(second) ?? '';
      sql[sql.at(-1) === text ? sql.length - 1 : sql.length] = withValues(text, valuesOf(rest));
      return encode(type, first, own(second), rest);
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
