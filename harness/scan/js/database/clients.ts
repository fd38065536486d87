// Clients that take no SQL. Each is read in one way: something picks a table, a verb acts on it, and objects name columns.
import { ts } from '#ts-morph';
import { declares, holdsTables, picksATable, verbOf, type Verb } from '../../../guess/database.js';
import { ANY_TABLE } from '../../../notation/sql-columns.js';
import { fieldNames } from '../describe/exits.js';
import type { Call } from '../interpret/calls.js';
import type { Machine } from '../machine.js';
import { isAccess, lastName, unwrap } from '../source/syntax.js';
import type { Query, Value } from '../values.js';
import { keysOf, optionsOf, queryIn, stringOf, union, UNKNOWN } from '../values.js';
import { isFixed, marked, noteColumn, noteColumns, partOf, tablesNamed } from './columns.js';
import { noteSql } from './statements.js';

const HASH = /^h(m?set|setnx|incrby|m?get|getall)$/i;

/** Notes that whole rows are fetched. `others` are the names in them that are no columns. */
function wholeRows(machine: Machine, query: Query, node: ts.Node, others: string[] = []): Query {
  const { table, isMapped, declared } = query;
  noteColumn(machine, { kind: 'read', table, isMapped, column: null, node });
  return { table, isMapped, others, declared: declared === 'model' ? declared : undefined };
}

/** A list such as `id, name:full_name, orders(total)`, or `name -pin`. What is in brackets is of another table. */
function select(machine: Machine, query: Query, args: Value[], node: ts.Node): Query {
  const [first, ...rest] = args.map((arg) => stringOf(arg));
  let list = args.length === 0 ? '*' : [first, ...rest].join(' ');
  while (/\([^()]*\)/.test(list)) list = list.replace(/\s*\([^()]*\)/g, '!');
  const entries: string[] =
    list
      .replace(/::\w+|\s+as\s+\w+/g, '')
      .replace(/:\s+/g, ':')
      .match(/[^\s,]+/g) ?? [];
  for (const entry of entries) {
    const column = /^(?:\w+:)?\+?(\w+)(->.*)?$/.exec(entry)?.[1];
    if (column) noteColumn(machine, { kind: 'read', table: query.table, isMapped: query.isMapped, column, node });
  }
  if (!entries.includes('*')) return query;
  return wholeRows(
    machine,
    query,
    node,
    entries.flatMap((entry) => /^\w+/.exec(entry)?.[0] ?? []),
  );
}

/** A call whose one argument holds `data`, `where` and `select`. */
function callWithOptions(machine: Machine, query: Query, verb: Verb, options: Value | undefined, node: ts.Node): Query {
  const parts = (...names: string[]): Value[] => names.flatMap((name) => partOf(options, name) ?? []);
  const writes = verb === 'write' || verb === 'change';
  const payloads = parts('data', 'create', 'update');
  if (writes) noteColumns(machine, 'write', query, union(payloads), node);
  const chosen = parts('select', 'columns');
  for (const part of [...parts('where', 'orderBy'), ...chosen]) noteColumns(machine, 'read', query, part, node);
  if (chosen.length > 0 || (!writes && verb !== 'find')) return { table: query.table };
  const others = parts('include', 'with', 'extras').flatMap(fieldNames);
  return writes ? { ...query, others } : wholeRows(machine, query, node, others);
}

function callOnTable(machine: Machine, query: Query, method: string, args: Value[], node: ts.Node): Query {
  const verb = verbOf(method);
  const [first, second] = args;
  if (verb === 'select') return select(machine, query, args, node);
  if (verb === 'join') return { table: query.table, isMapped: query.isMapped };
  const payload = verb === 'change' ? second : verb === 'write' ? first : undefined;
  if (payload) {
    const isUpsert = /^on[A-Z]/.test(method);
    const given = method === 'bulkWrite' ? UNKNOWN : (isUpsert && partOf(payload, 'set')) || payload;
    noteColumns(machine, 'write', query, given, node);
  }
  // An id is no column's name, and `orders.total` is a column of another table.
  if (first && verb && verb !== 'write' && !method.includes('ById') && !stringOf(first)?.includes('.'))
    noteColumns(machine, 'read', query, first, node);
  // An upsert also saves what it looks for.
  if (first && verb === 'change' && partOf(args[2], 'upsert')) noteColumns(machine, 'write', query, first, node);
  return verb === 'find' || (verb && /^find|^create$/.test(method)) ? wholeRows(machine, query, node) : query;
}

function callOnHash(machine: Machine, query: Query, method: string, args: Value[], node: ts.Node): Query {
  const { table } = query;
  if (/all$/i.test(method)) return wholeRows(machine, query, node);
  if (/get$/i.test(method)) for (const field of args) noteColumns(machine, 'read', query, field, node);
  else if (args.length === 1) noteColumns(machine, 'write', query, args[0]?.kind === 'list' ? UNKNOWN : args[0]!, node);
  else {
    for (let at = 0; at < args.length; at += 2)
      for (const { name } of keysOf(args[at]!))
        noteColumn(machine, { kind: 'write', table, column: name, node, isFixed: isFixed(args[at + 1] ?? UNKNOWN) });
  }
  return { table: ANY_TABLE };
}

/** The queries that a call into a client starts or carries on. */
function queriesOf(machine: Machine, owner: Value, callee: ts.Expression, { node, args }: Call): Query[] {
  const method = lastName(callee);
  const receiver = isAccess(callee) ? unwrap(callee.expression) : undefined;
  const place = ts.isPropertyAccessExpression(callee) ? callee.name : node;
  const [first, ...rest] = args;
  const held = optionsOf(owner)
    .map(queryIn)
    .filter((query) => query !== undefined);
  if (first && HASH.test(method))
    return tablesNamed(first).map((table) => callOnHash(machine, { table }, method, rest, place));
  // `new Lead({ ... })`.
  if (held.length > 0 && ts.isNewExpression(node))
    return held.map((query) => ({ ...callOnTable(machine, query, 'insert', args, place), others: [] }));

  const verb = verbOf(method);
  const given = first && queryIn(first);
  if (given && !given.others && held.length === 0 && (verb === 'write' || method === 'from')) {
    const query = { ...given, declared: undefined };
    const selectsAll = receiver && ts.isCallExpression(receiver) && receiver.arguments.length === 0;
    return [!verb && selectsAll ? wholeRows(machine, query, place) : callOnTable(machine, query, method, rest, place)];
  }
  if (held.length > 0 && method !== 'collection')
    return held.map((query) => callOnTable(machine, query, method, args, place));

  const [declared, name] = [declares(method), stringOf(first)];
  if (declared && name) {
    if (ts.isVariableDeclaration(node.parent)) machine.tableNames.set(lastName(node.parent.name), name);
    return [{ table: name, declared, isMapped: true }];
  }
  if (first && picksATable(method, lastName(receiver)))
    return tablesNamed(args.at(method === 'collection' && !receiver ? -1 : 0)!).map((table) => ({ table }));

  if (!verb || !receiver || !isAccess(receiver)) return [];
  const isTold = /^find(Unique|First|Many)/.test(method) || (partOf(first, 'where') && partOf(first, 'data'));
  const takesOptions = first?.kind !== 'object' || ['data', 'where', 'create'].some((key) => partOf(first, key));
  if (
    !isTold &&
    !(takesOptions && holdsTables(lastName(receiver.expression)) && /^(create|up|count|delete)/.test(method))
  )
    return [];
  const table = machine.tableNames.get(lastName(receiver)) ?? (lastName(receiver) || ANY_TABLE);
  return [callWithOptions(machine, { table, isMapped: true }, verb, first, place)];
}

/**
 * Notes what a call does to a database, and gives its result with the query marked on it. `owner` is what the method
 * is called on, or else the callee.
 */
export function noteQuery(machine: Machine, owner: Value, callee: ts.Expression, call: Call, result: Value): Value {
  const statement = noteSql(machine, owner, lastName(callee), call);
  if (statement) return queryIn(result)?.others ? result : marked(result, statement);
  const { functions, isUnread } = machine.callees.get(call.node) ?? {};
  const isOwn = (functions?.size && !isUnread) || owner.kind === 'list' || call.args[0]?.kind === 'function';
  // The rows of a statement have no methods that name columns.
  const held = queryIn(owner);
  if (held?.isSql) return isOwn ? result : marked(result, held);
  const queries = isOwn ? [] : queriesOf(machine, owner, callee, call);
  return queries.length > 0 ? union(queries.map((query) => marked(result, query))) : result;
}
