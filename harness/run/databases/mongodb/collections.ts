// The documents of one run. mingo matches, updates and aggregates them.
import { randomBytes } from 'node:crypto';
import { deserialize, ObjectId, serialize, type Document } from 'bson';
import { Query, updateOne } from 'mingo';
import { resolve, setValue } from 'mingo/util';
import type { JsonObject } from '../../../model/json.js';
import type { Change, Host } from '../shared/kind.js';

interface Index {
  name: string;
  key: Document;
  unique?: boolean;
  sparse?: boolean;
  partialFilterExpression?: Document;
}

export class MongoError extends Error {
  constructor(
    message: string,
    readonly details: Document,
  ) {
    super(message);
  }
}

export const copyOf = (document: Document): Document => deserialize(serialize(document));
export const jsonOf = (document: Document): JsonObject => JSON.parse(JSON.stringify(document)) as JsonObject;
const isOperator = (name: string): boolean => name.startsWith('$');

/** The fields that a filter wants one value of, which an upsert then has. */
export function equalitiesOf(filter: Document): Document {
  const fields = Object.entries(filter).flatMap(([name, test]): [string, unknown][] => {
    if (name === '$and') return (test as Document[]).flatMap((part) => Object.entries(equalitiesOf(part)));
    if (isOperator(name) || test instanceof RegExp) return [];
    const isTest = test?.constructor === Object && Object.keys(test).some(isOperator);
    return !isTest ? [[name, test]] : '$eq' in test ? [[name, test.$eq]] : [];
  });
  const document = {};
  for (const [name, value] of fields) setValue(document, name, value);
  return document;
}

export class Collections {
  /** A write puts a new document in an old one's place, so that a transaction can be taken back. */
  readonly documents = new Map<string, Document[]>();
  private readonly indexes = new Map<string, Index[]>();
  /** The writes of each open transaction. */
  private readonly pending = new Map<
    string,
    [name: string, before: Document | undefined, after: Document | undefined, Change][]
  >();
  /** The transaction of the command that is being run. */
  transaction: string | undefined;

  constructor(private readonly host: Host) {}

  all(name: string): Document[] {
    return this.documents.get(name) ?? this.documents.set(name, []).get(name)!;
  }

  indexesOf(name: string): Index[] {
    return (
      this.indexes.get(name) ?? this.indexes.set(name, [{ name: '_id_', key: { _id: 1 }, unique: true }]).get(name)!
    );
  }

  find(name: string, filter: Document = {}, sort: Document = {}): Document[] {
    const cursor = new Query(filter).find<Document>(this.all(name));
    const isSorted = Object.keys(sort).length > 0 && !('$natural' in sort);
    return (isSorted ? cursor.sort(sort) : cursor).all();
  }

  insert(name: string, given: Document): Document {
    return this.write(name, undefined, { _id: given._id ?? new ObjectId(randomBytes(12)), ...given });
  }

  /** `before` is absent for an upsert. */
  update(
    name: string,
    before: Document | undefined,
    filter: Document,
    change: Document | Document[],
    arrayFilters?: Document[],
  ): Document {
    const list = [before ? copyOf(before) : equalitiesOf(filter)];
    if (Array.isArray(change)) updateOne(list, {}, change as Parameters<typeof updateOne>[2]);
    else if (!Object.keys(change).some(isOperator))
      list[0] = { _id: list[0]!._id, ...change, ...(before && { _id: before._id }) };
    else {
      const { $setOnInsert = {}, $set: { _id: id = $setOnInsert._id, ...$set } = {}, ...others } = change;
      if (!before)
        for (const [path, value] of Object.entries({ ...$setOnInsert, _id: id ?? list[0]!._id }))
          setValue(list[0]!, path, value);
      updateOne(list, before ? filter : {}, { $set, ...others }, { arrayFilters });
    }
    const { _id, ...fields } = list[0]!;
    return before
      ? this.write(name, before, { _id, ...fields })
      : this.insert(name, _id === undefined ? fields : { _id, ...fields });
  }

  remove(name: string, document: Document): void {
    this.write(name, document, undefined);
  }

  endTransaction(isCommitted: boolean): void {
    const writes = this.pending.get(this.transaction!) ?? [];
    this.pending.delete(this.transaction!);
    if (isCommitted) for (const [, , , change] of writes) this.host.changed(change);
    else for (const [name, before, after] of writes.reverse()) this.put(name, after, before);
  }

  private write<After extends Document | undefined>(name: string, before: Document | undefined, after: After): After {
    const unique = this.indexesOf(name).filter((index) => index.unique);
    const change: Change = {
      ...{ table: name, before: before && jsonOf(before), after: after && jsonOf(after), keyColumns: ['_id'] },
      linkColumns: [
        ...unique.flatMap(({ key }) => (Object.keys(key).length === 1 ? Object.keys(key) : [])),
        ...Object.keys(after ?? {}).filter((field) => after![field] instanceof ObjectId),
      ],
      callers: this.host.callers(),
    };
    if (after) for (const index of unique) this.checkUnique(name, index, before, after);
    if (after && this.host.refuses(name)) {
      this.host.refused(change);
      throw new MongoError('you are over your space quota', { code: 8000, codeName: 'AtlasError' });
    }
    this.put(name, before, after);
    if (this.transaction === undefined) this.host.changed(change);
    else
      this.pending.set(this.transaction, [
        ...(this.pending.get(this.transaction) ?? []),
        [name, before, after, change],
      ]);
    return after;
  }

  private put(name: string, before: Document | undefined, after: Document | undefined): void {
    const all = this.all(name);
    all.splice(before ? all.indexOf(before) : all.length, 1, ...(after ? [after] : []));
  }

  private checkUnique(name: string, index: Index, before: Document | undefined, after: Document): void {
    const { key, sparse, partialFilterExpression: partial = {} } = index;
    const keyValue = Object.fromEntries(Object.keys(key).map((field) => [field, resolve(after, field) ?? null]));
    if ((sparse && Object.values(keyValue).every((value) => value === null)) || !new Query(partial).test(after)) return;
    if (this.find(name, { $and: [keyValue, partial] }).every((other) => other === before)) return;
    const message = `E11000 duplicate key error collection: ${name} index: ${index.name} dup key: ${JSON.stringify(keyValue)}`;
    throw new MongoError(message, { code: 11000, keyPattern: key, keyValue });
  }
}
