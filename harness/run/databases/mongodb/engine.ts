import { randomBytes } from 'node:crypto';
import { ObjectId, type Document } from 'bson';
import { resolve } from 'mingo/util';
import { namesADatabase } from '../../../guess/database.js';
import type { Namespace } from '../../../model/framework.js';
import type { Json } from '../../../model/json.js';
import { patch } from '../../child/guards/patch.js';
import type { StartEngine } from '../shared/kind.js';
import { placeholder, rowsGiven } from '../shared/seeds.js';
import { Collections, jsonOf } from './collections.js';
import { answerer } from './commands.js';
import { serve, speaksMongo } from './wire.js';

const URL = 'mongodb://mongodb.example/agent';

interface Driver {
  MongoClient: new (url: string) => { db(): object };
  ObjectId: object;
}

interface Model {
  collection: { collectionName: string };
  schema: {
    requiredPaths(): string[];
    path(name: string): { instance: string; enumValues?: string[]; defaultValue?: unknown };
  };
}

interface Mongoose extends Namespace {
  Mongoose: new () => Mongoose;
  mongo: Driver;
  models: Record<string, Model>;
  connection: { readyState: number };
  connect(url: string, options?: object): Promise<unknown>;
}

/** A contract is JSON, so an id or a time in its rows is known by its form. */
function revived(value: Json): unknown {
  if (typeof value === 'string')
    return /^[\da-f]{24}$/.test(value)
      ? new ObjectId(value)
      : /^\d{4}-\d\d-\d\dT[\d:.]+Z$/.test(value)
        ? new Date(value)
        : value;
  if (Array.isArray(value)) return value.map(revived);
  return value && typeof value === 'object'
    ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, revived(part)]))
    : value;
}

/** Mongoose will not save a document again that lacks a required field, so a contract's rows are given them. */
function fillRequired({ collection: { collectionName: table }, schema }: Model, collections: Collections): void {
  for (const document of [...(collections.documents.get(table) ?? [])]) {
    const missing = schema.requiredPaths().flatMap((name) => {
      const { instance, enumValues, defaultValue } = schema.path(name);
      if (resolve(document, name) !== undefined || defaultValue !== undefined) return [];
      const type = { Number: 'int', Mixed: 'json', Embedded: 'json', Array: '[]' }[instance] ?? instance;
      return [
        [
          name,
          revived(
            instance === 'ObjectId' ? '0'.repeat(24) : placeholder(table, { name, type, allowed: enumValues?.[0] }, 1),
          ),
        ],
      ];
    });
    if (missing.length > 0) collections.update(table, document, {}, { $set: Object.fromEntries(missing) });
  }
}

export const start: StartEngine = async (_, host) => {
  let collections: Collections;
  let answer: (command: Document) => Document;
  let mongoose: { own: Mongoose; namespace: Namespace } | undefined;
  let injected: object | undefined;
  const repeatable = new WeakSet<object>();
  /** A driver makes ids from a counter that outlives the run, so they are drawn from the run's own sequence instead. */
  const withRepeatableIds = <T extends Driver>(driver: T): T => {
    if (!repeatable.has(driver.ObjectId)) {
      repeatable.add(driver.ObjectId);
      patch(
        driver.ObjectId,
        'generate',
        (generate) =>
          function (...args) {
            const id = generate.apply(this, args) as Uint8Array;
            id.set(randomBytes(8), 4);
            return id;
          },
      );
    }
    return driver;
  };
  /** Mongoose keeps its models and its connection in the package, so each run has an instance of its own. */
  const freshMongoose = (real: Namespace): Namespace => {
    const own = new (real as Mongoose).Mongoose();
    withRepeatableIds(own.mongo);
    const connect = own.connect.bind(own);
    own.connect = (__, options) => connect(URL, { autoIndex: Object(options).autoIndex ?? true });
    const get = (target: Mongoose, key: string): unknown => {
      const value = key === 'default' || key === 'mongoose' ? namespace : target[key];
      return typeof value === 'function' && /^[a-z]/.test(key) ? value.bind(target) : value;
    };
    const namespace: Namespace = new Proxy(own, { get });
    return (mongoose = { own, namespace }).namespace;
  };
  return {
    reset(rows) {
      collections = new Collections(host);
      answer = answerer(collections, host);
      mongoose = injected = undefined;
      for (const [name, given] of Object.entries(rows))
        for (const row of rowsGiven(name, given)) collections.insert(name, revived(row) as Document);
    },
    amend({ table, after }, field, value) {
      const document = collections.all(table).find((each) => jsonOf(each)._id === after!._id);
      if (document) document[field] = revived(value);
    },
    wire: { port: 27017, speaks: speaksMongo, accept: (socket) => serve(socket, answer) },
    module(specifier, real) {
      if (specifier === 'mongodb' && real) withRepeatableIds(real as unknown as Driver);
      return specifier === 'mongoose' && real ? (mongoose?.namespace ?? freshMongoose(real)) : undefined;
    },
    clientWith(name, member) {
      const driver = namesADatabase(name) && member === 'collection' && (host.require('mongodb') as Driver | undefined);
      return driver ? (injected ??= new (withRepeatableIds(driver).MongoClient)(URL).db()) : undefined;
    },
    setting: (words) =>
      /\b(mongo\w*|atlas|database|db)( \w+)? (ur[li]|string)$/.test(words) && !/redis/.test(words) ? URL : undefined,
    async connect() {
      for (const model of Object.values(mongoose?.own.models ?? {})) fillRequired(model, collections);
      if (mongoose?.own.connection.readyState === 0) await mongoose.own.connect(URL);
    },
  };
};
