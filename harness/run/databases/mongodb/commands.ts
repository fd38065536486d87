// The commands that a driver sends.
import { Long, type Document } from 'bson';
import { Aggregator, Query } from 'mingo';
import { isEqual, resolve, unique } from 'mingo/util';
import { messageOf } from '../../../text/messages.js';
import type { Host } from '../shared/kind.js';
import { copyOf, equalitiesOf, jsonOf, MongoError, type Collections } from './collections.js';

type Command = (name: string, command: Document) => Document | void;

const HELLO = {
  ...{ helloOk: true, ismaster: true, isWritablePrimary: true, minWireVersion: 0, maxWireVersion: 21 },
  ...{
    maxBsonObjectSize: 2 ** 24,
    maxMessageSizeBytes: 48_000_000,
    maxWriteBatchSize: 100_000,
    logicalSessionTimeoutMinutes: 30,
  },
};
const IDLE = /^(ping|endSessions|killCursors|collMod|dropIndexes)$/;

const cursorOf = (name: string, firstBatch: unknown[]): Document => ({
  cursor: { id: Long.ZERO, ns: `agent.${name}`, firstBatch },
});

/** mingo puts a projection's fields in another order than the document's. */
function projected(document: Document, projection: Document | undefined, filter: Document = {}): Document {
  if (Object.keys(projection ?? {}).length === 0) return document;
  const isPositional = Object.keys(projection!).some((field) => field.endsWith('.$'));
  const [shown = {}] = new Query(isPositional ? filter : {}).find<Document>([document], projection).all();
  const order = Object.keys({ ...document, ...shown });
  return Object.fromEntries(order.flatMap((field) => (field in shown ? [[field, shown[field]]] : [])));
}

function commandsOn(collections: Collections, host: Host): Record<string, Command> {
  const found = (
    kind: 'lookup' | 'update',
    name: string,
    filter: Document = {},
    sort?: Document,
    isUpsert = false,
  ): Document[] => {
    const documents = collections.find(name, filter, sort);
    host.read(name);
    if (documents.length === 0 && !isUpsert)
      host.gap({ kind, cause: `its ${kind} of ${name} found no document` }, [[name, jsonOf(equalitiesOf(filter))]]);
    return documents;
  };
  /** Each write of a batch has an error of its own. */
  const each = (
    writes: Document[],
    ordered: boolean | undefined,
    write: (one: Document, index: number) => void,
  ): Document => {
    const writeErrors: Document[] = [];
    for (const [index, one] of writes.entries()) {
      try {
        if (writeErrors.length === 0 || ordered === false) write(one, index);
      } catch (error) {
        if (!(error instanceof MongoError)) throw error;
        writeErrors.push({ index, errmsg: error.message, ...error.details });
      }
    }
    return writeErrors.length > 0 ? { writeErrors } : {};
  };
  return {
    hello: () => HELLO,
    ismaster: () => HELLO,
    isMaster: () => HELLO,
    buildInfo: () => ({ version: '7.0.0', versionArray: [7, 0, 0, 0] }),
    create: (name) => void collections.all(name),
    drop: (name) => [...collections.all(name)].forEach((document) => collections.remove(name, document)),
    listCollections: (_, { filter }) =>
      cursorOf(
        '$cmd.listCollections',
        new Query(filter ?? {})
          .find([...collections.documents.keys()].map((name) => ({ name, type: 'collection' })))
          .all(),
      ),
    listIndexes: (name) => cursorOf(name, collections.indexesOf(name)),
    createIndexes: (name, { indexes }) => void collections.indexesOf(name).push(...indexes),
    commitTransaction: () => collections.endTransaction(true),
    abortTransaction: () => collections.endTransaction(false),
    find(name, { filter, sort, projection, skip = 0, limit }) {
      const documents = found('lookup', name, filter, sort).slice(skip, limit ? skip + Math.abs(limit) : undefined);
      return cursorOf(
        name,
        documents.map((document) => projected(document, projection, filter)),
      );
    },
    count: (name, { query }) => ({ n: collections.find(name, query).length }),
    distinct: (name, { key, query }) => ({
      values: unique(collections.find(name, query).flatMap((document) => resolve(document, key) ?? [])),
    }),
    aggregate(name, { pipeline }) {
      const collectionResolver = (other: string): Document[] => (host.read(other), collections.all(other).map(copyOf));
      return cursorOf(name, new Aggregator(pipeline, { collectionResolver }).run(collectionResolver(name)));
    },
    insert(name, { documents, ordered }) {
      let n = 0;
      return { ...each(documents, ordered, (document) => collections.insert(name, document) && n++), n };
    },
    update(name, { updates, ordered }) {
      const reply = { n: 0, nModified: 0, upserted: [] as Document[] };
      const errors = each(updates, ordered, ({ q, u, multi, upsert, arrayFilters, sort }, index) => {
        const matched = found('update', name, q, sort, upsert).slice(0, multi ? undefined : 1);
        for (const before of matched.length === 0 && upsert ? [undefined] : matched) {
          const after = collections.update(name, before, q, u, arrayFilters);
          reply.n++;
          if (!before) reply.upserted.push({ index, _id: after._id });
          else if (!isEqual(before, after)) reply.nModified++;
        }
      });
      return { ...reply, ...errors };
    },
    delete(name, { deletes }) {
      let n = 0;
      for (const { q, limit } of deletes)
        for (const document of collections.find(name, q).slice(0, limit || undefined)) {
          collections.remove(name, document);
          n++;
        }
      return { n };
    },
    findAndModify(name, { query = {}, sort, update, remove, upsert, new: wantsNew, fields, arrayFilters }) {
      const [before] = found('update', name, query, sort, upsert || remove);
      if (remove && before) collections.remove(name, before);
      const after =
        !remove && (before || upsert) ? collections.update(name, before, query, update, arrayFilters) : undefined;
      const value = wantsNew ? after : before;
      const lastErrorObject = {
        n: Number(Boolean(before ?? after)),
        updatedExisting: Boolean(before),
        upserted: before ? undefined : after?._id,
      };
      return { lastErrorObject, value: value ? projected(value, fields) : null };
    },
  };
}

/** Answers each command. One that the engine cannot run is an error to the agent, and leaves the run unknown. */
export function answerer(collections: Collections, host: Host): (command: Document) => Document {
  const commands = commandsOn(collections, host);
  return (command) => {
    const [[verb, name]] = Object.entries(command) as [[string, string]];
    collections.transaction =
      command.autocommit === false ? `${JSON.stringify(command.lsid)} ${command.txnNumber}` : undefined;
    try {
      if (!Object.hasOwn(commands, verb) && !IDLE.test(verb)) throw new Error(`no such command: '${verb}'`);
      return { ...commands[verb]?.(name, command), ok: 1 };
    } catch (error) {
      if (error instanceof MongoError) return { ok: 0, errmsg: error.message, ...error.details };
      host.gap({ kind: 'failure', cause: `the embedded MongoDB could not run its ${verb} (${messageOf(error)})` });
      return { ok: 0, errmsg: messageOf(error), code: 2 };
    }
  };
}
