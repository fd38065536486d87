// SQL text that is given to a function or to a template's tag.
import { ts } from '#ts-morph';
import { runsAStatement } from '../../../guess/database.js';
import { ANY_TABLE, columnsInSql, opensAsSql, type SqlColumns } from '../../../notation/sql-columns.js';
import { isLogging } from '../describe/exits.js';
import { isLogCall } from '../describe/uses.js';
import type { Call } from '../interpret/calls.js';
import { evaluate } from '../interpret/expressions.js';
import type { Machine } from '../machine.js';
import type { Scope } from '../scope.js';
import type { Query, Statement, Value } from '../values.js';
import { optionsOf, queryIn, stringOf, UNKNOWN } from '../values.js';
import { isFixed, marked, noteColumn, partOf } from './columns.js';

function readSql({ statements }: Machine, text: string): SqlColumns | undefined {
  if (!statements.has(text) && opensAsSql(text)) statements.set(text, columnsInSql(text));
  return statements.get(text);
}

function noteStatement(machine: Machine, statement: Statement, values: Value[], isPrepared = false): Query {
  const { writes, reads, rows, node } = statement;
  const [first] = values;
  const listed = first?.kind === 'list' ? (first.exact ? first.items : []) : values;
  for (const { table, column, parameters } of writes) {
    const given = parameters?.map((name) => listed[Number(name)] ?? partOf(first, name) ?? UNKNOWN);
    const fixed = given?.every((value) => isFixed(value));
    noteColumn(machine, { kind: 'write', table, column, node, isFixed: fixed, isPrepared });
  }
  for (const { table, column } of reads) noteColumn(machine, { kind: 'read', table, column, node, isPrepared });
  return {
    table: rows?.table ?? ANY_TABLE,
    others: rows?.others,
    isSql: true,
    statement: isPrepared ? statement : undefined,
  };
}

/** Notes the statements that an argument may be: a text, `{ sql, args }`, or a list of either. */
function noteGiven(machine: Machine, method: string, given: Value, values: Value[], node: ts.Node): Query[] {
  const queries: Query[] = [];
  for (const option of optionsOf(given)) {
    if (option.kind === 'list' && /^(batch|transaction)$/.test(method) && given === option) {
      for (const item of option.items) noteGiven(machine, '', item, [], node);
    } else if (option.kind === 'object') {
      const text = (option.properties.get('sql') ?? option.properties.get('text'))?.value;
      if (text?.kind !== 'literal' && text?.kind !== 'text') continue;
      const bound = partOf(option, 'args') ?? partOf(option, 'values');
      queries.push(...noteGiven(machine, method, text, bound ? [bound] : values, node));
    } else if (option.kind === 'literal' || option.kind === 'text') {
      const found = readSql(machine, (option.kind === 'text' ? option.sql : stringOf(option)) ?? '');
      if (!found || (ts.isCallExpression(node) && isLogCall(node)) || isLogging(machine)) continue;
      // Bun's `query` prepares as well, but other clients' run at once.
      const statement = { ...found, node: option.passedAt ?? node };
      const isPrepared =
        method === 'prepare' || (method === 'query' && (machine.run.kind === 'module' || isRunNext(node)));
      queries.push(noteStatement(machine, statement, values, isPrepared));
    }
  }
  return queries;
}

function isRunNext({ parent }: ts.Node): boolean {
  return ts.isPropertyAccessExpression(parent) && runsAStatement(parent.name.text);
}

/** Notes a call that is given SQL, or that runs a prepared statement. It gives the query, if there is one. */
export function noteSql(machine: Machine, owner: Value, method: string, { node, args }: Call): Query | undefined {
  const statement = queryIn(owner)?.statement;
  if (statement && runsAStatement(method)) return noteStatement(machine, statement, args);
  // A function of the project may take the connection first.
  for (let at = 0; at < args.length && at < 2; at++) {
    if (args[at]!.kind === 'unknown') continue;
    const [query] = noteGiven(machine, method, args[at]!, args.slice(at + 1), node);
    if (query) return query;
  }
  return undefined;
}

/** In a tagged statement, each computed part is a parameter. */
export function evaluateTagged(machine: Machine, node: ts.TaggedTemplateExpression, scope: Scope): Value {
  const { tag, template } = node;
  evaluate(machine, tag, scope);
  const [head, spans] = ts.isTemplateExpression(template) ? [template.head, template.templateSpans] : [template, []];
  const values = spans.map(({ expression }) => evaluate(machine, expression, scope));
  const found = readSql(machine, head.text + spans.map(({ literal }, at) => `$${at + 1} ${literal.text}`).join(''));
  if (!found) return UNKNOWN;
  return marked(
    UNKNOWN,
    noteStatement(machine, { ...found, node }, [{ kind: 'list', id: 0, items: values, exact: true }]),
  );
}
