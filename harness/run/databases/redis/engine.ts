import {
  createRedisCommandExecutor,
  createVirtualConnection,
  RedisResult,
  RedisServerState,
  type CommandPlan,
} from 'js-redis-server/core';
import { isObject } from '../../../json/values.js';
import type { Namespace } from '../../../model/framework.js';
import type { Json } from '../../../model/json.js';
import type { StartEngine } from '../shared/kind.js';
import { bytesOf, changeOf, changesBetween, KEY, rowsOf, tableOf, type Value } from './rows.js';

const URL = 'redis://redis.example';
const REMOVES = /^(del|unlink|p?expire(at)?|persist|[lr]pop|ltrim|[lsz]rem|[hx]del)$/;

interface NodeRedis {
  isOpen: boolean;
  connect(): Promise<unknown>;
}

export const start: StartEngine = async (_, host) => {
  // Keys expire as they are read, so no timer is needed.
  const state = new RedisServerState({ databaseCount: 16, activeExpiryIntervalMs: false });
  await state.getLuaRuntime();
  /** What the run was last told of each key, and the keys that have been written since. */
  const told = new Map<string, Value>();
  const written = new Map<string, () => Value>();
  let clients: NodeRedis[] = [];
  let injected: object[] | undefined;
  let closers: (() => void)[] = [];
  for (const database of state.databases)
    database.subscribe((event) => {
      if (/^(write|delete|evict)$/.test(event.type) && 'key' in event)
        written.set(String(event.key), () => database.get(event.key));
    });
  const tell = (): void => {
    const changes = [...written].flatMap(([key, read]) => {
      const [before = null, after] = [told.get(key), read()];
      told.set(key, after);
      return before || after ? changesBetween(key, before, after) : [];
    });
    written.clear();
    for (const change of changes) host.changed(change);
  };
  const beforeExecute = (
    { rawCommand, rawArgs, keys, flags }: CommandPlan,
    isQueued: boolean,
  ): RedisResult | undefined => {
    const command = String(rawCommand).toLowerCase();
    if (command === 'auth') return RedisResult.ok();
    if (isQueued) return undefined;
    if (flags.includes('readonly')) for (const key of keys) host.read(tableOf(String(key)));
    const isMiss =
      /^(exists|hgetall)$/.test(command) && !state.databases.some((database) => database.getType(keys[0]!));
    if (isMiss)
      host.gap({ kind: 'lookup', cause: `its lookup of ${tableOf(String(keys[0]))} found no key` }, [
        [String(keys[0]), { id: '1' }],
      ]);
    const [key, ...values] = rawArgs.map(String);
    const isMessage = command === 'publish';
    if (!isMessage && (!flags.includes('write') || REMOVES.test(command))) return undefined;
    const sent = isMessage ? rowsOf({ type: 'string', value: rawArgs[1]! })[0] : { values };
    const change = changeOf(key ?? '', false, undefined, sent);
    if (!host.refuses(change.table)) return void (isMessage && host.changed(change));
    host.refused(change);
    return RedisResult.error("command not allowed when used memory > 'maxmemory'.", 'OOM');
  };
  const executor = createRedisCommandExecutor({
    policies: [
      {
        name: 'deskcheck',
        beforeExecute: (plan, context) =>
          beforeExecute(plan, context.session.mode === 'transaction' && !context.transactionReplay),
        afterExecute: (__, ___, result) => (tell(), result),
      },
    ],
  });
  const put = (key: string, value: Json): void => {
    const [database, name] = [state.getDatabase(0), Buffer.from(key)];
    if (Array.isArray(value)) database.set(name, { type: 'list', values: value.map(bytesOf) });
    else if (!isObject(value)) database.setString(name, bytesOf(value));
    else
      database.updateHash(name, (hash) =>
        Object.entries(value).forEach(([field, part]) => hash.setField(Buffer.from(field), bytesOf(part))),
      );
  };
  /** node-redis must be told to connect, which a server does as it starts. */
  const connecting = (real: Namespace): Namespace => {
    const createClient = (...given: unknown[]): NodeRedis => {
      const client = (real.createClient as (...options: unknown[]) => NodeRedis)(...given);
      const connect = client.connect.bind(client);
      let connected: Promise<unknown> | undefined;
      client.connect = () => (client.isOpen && connected ? connected : (connected = connect()));
      clients.push(client);
      return client;
    };
    const own = Object.create(real, { createClient: { value: createClient, enumerable: true } }) as Namespace;
    return Object.defineProperty(own, 'default', { value: own });
  };
  /** A client of each package that the project has. Their commands are spelt differently. */
  const injectable = (): object[] => {
    const Redis = host.require('ioredis') as unknown as (new (url: string, options: object) => object) | undefined;
    const other = (host.require('redis')?.createClient as ((options: object) => NodeRedis) | undefined)?.({ url: URL });
    void other?.connect();
    return [...(Redis ? [new Redis(URL, { lazyConnect: true })] : []), ...(other ? [other] : [])];
  };
  return {
    reset(rows) {
      for (const close of closers) close();
      state.flushAllDatabases();
      for (const each of [told, written]) each.clear();
      [clients, closers, injected] = [[], [], undefined];
      for (const [key, value] of Object.entries(rows)) put(key, value);
      tell();
    },
    amend({ after }, field, value) {
      const { [KEY]: key, ...row } = after!;
      const type = told.get(String(key))?.type;
      if (type !== 'hash' && type !== 'string') throw new Error(`an entry of a ${type} cannot be altered`);
      put(
        String(key),
        type === 'hash' ? { [field]: value } : String(bytesOf(field === 'value' ? value : { ...row, [field]: value })),
      );
      told.set(String(key), state.getDatabase(0).get(Buffer.from(String(key))));
      written.delete(String(key));
    },
    wire: {
      port: 6379,
      speaks: (first) => /^\*\d+\r\n/.test(first.toString('latin1', 0, 12)),
      accept(socket) {
        const { clientSocket, close } = createVirtualConnection({ state, executor });
        closers.push(close);
        socket
          .on('close', close)
          .pipe(clientSocket)
          .on('error', () => {})
          .pipe(socket);
      },
    },
    module: (specifier, real) => (specifier === 'redis' && real ? connecting(real) : undefined),
    clientWith(name, member) {
      if (!/\bredis( client)?$/.test(name)) return undefined;
      injected ??= injectable();
      return injected.find((client) => typeof Reflect.get(client, member) === 'function');
    },
    setting: (words) => (/\bredis( \w+)? ur[li]$/.test(words) && !/\brest\b/.test(words) ? URL : undefined),
    async connect() {
      await Promise.all(clients.map((client) => client.connect()));
    },
  };
};
