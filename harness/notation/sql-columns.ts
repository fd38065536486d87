// Reads which columns an SQL text writes and reads. A column whose table is in doubt is left out of the reads.

/** Stands in the text for a part that is computed. */
export const GAP = '\0';
/** The table of a write, where the source does not name it. */
export const ANY_TABLE = '*';

interface SqlColumn {
  table: string;
  /** `null` is the whole row, or columns that the text does not spell. */
  column: string | null;
  /** For a write whose value takes nothing but constants and parameters: each parameter's position from 0, or its name. */
  parameters?: string[];
}

export interface SqlColumns {
  writes: SqlColumn[];
  reads: SqlColumn[];
  /** The one table whose whole rows it gives, and the names in such a row that are no columns of that table. */
  rows?: { table: string; others: string[] };
}

/** A word, a sign, or what a pair of brackets holds. A text in quotes is `'`, and a parameter starts with `$`. */
type Token = string | Token[];
type Clause = [keyword: string, tokens: Token[]];

const LEADING = /^\s*(--.*\n\s*)*/;
const STATEMENT =
  /^(select\s[^]*\bfrom\s|(insert|replace|merge)\s+(\w+\s+){0,2}into\s|update\s+(\S+\s+){1,3}set\b|delete\s+from\s|with\s+(recursive\s+)?\w+\s+as\s*\(|begin;)/i;
const NAME = /[\p{L}\w\0]+|"[^"]*"|`[^`]*`/u.source;
const TOKEN = new RegExp(
  `--.*|/\\*[^]*?\\*/|'(?:[^']|'')*'|::|[$:@]\\w+|\\?\\d*|(?:${NAME})(?:\\.(?:${NAME}|\\*))*|\\S`,
  'gu',
);
const CLAUSE =
  /^(with|select|from|join|using|into|update|set|values|where|on|group|order|having|limit|offset|returning|for)$/;
const KEYWORD =
  /^(and|or|not|in|is|i?like|between|as|by|asc|desc|nulls|distinct|all|any|case|when|then|else|end|exists|interval|left|right|inner|outer|full|cross|lateral|only|conflict|duplicate|do|nothing|collate|escape|at|over|partition|filter|array|null|true|false|default|current_\w+)$/i;
const ARTICLE = /^(the|an?|y?our|my|th(is|at|ese|ose))$/i;

/** Whether a text opens as a statement may. A sentence's first word has only one capital. */
export const opensAsSql = (text: string): boolean =>
  /^(SELECT|INSERT|REPLACE|MERGE|UPDATE|DELETE|WITH|BEGIN|select|insert|replace|update|delete|with)\b/.test(
    text.replace(LEADING, ''),
  );

function tokensOf(text: string): Token[] {
  const open: Token[][] = [[]];
  let position = 0;
  for (const token of text.match(TOKEN) ?? []) {
    const list = open.at(-1)!;
    if (token === '(') list.push(open[open.push([]) - 1]!);
    else if (token === ')') open.length = Math.max(1, open.length - 1);
    else if (token === '?') list.push(`$${position++}`);
    else if (/^[$?]\d/.test(token)) list.push(`$${Number(token.slice(1)) - 1}`);
    else if (/^[:@]\w/.test(token)) list.push(`$${token.slice(1)}`);
    else if (token.startsWith("'")) list.push(token.includes(GAP) ? `$${GAP}` : "'");
    else if (!/^(--|\/\*)/.test(token)) list.push(token);
  }
  return open[0]!;
}

const wordOf = (token: Token | undefined): string => (typeof token === 'string' ? token.toLowerCase() : '');
const isName = (token: Token | undefined): token is string =>
  typeof token === 'string' && /^[\p{L}_"`][^\0]*$/u.test(token) && !KEYWORD.test(token);
const partsOf = (name: string): string[] => name.replace(/["`]/g, '').split('.');
const nameOf = (token: Token | undefined): string | null => (isName(token) ? partsOf(token).at(-1)! : null);
const isStatement = (tokens: Token[]): boolean => /^(select|with|insert|update|delete)$/.test(wordOf(tokens[0]));

function split(tokens: Token[], separator: RegExp): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (separator.test(wordOf(token))) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts;
}

function clausesOf(tokens: Token[]): Clause[] {
  const clauses: Clause[] = [['', []]];
  for (const [at, token] of tokens.entries()) {
    const [word, before] = [wordOf(token), wordOf(tokens[at - 1])];
    // The `update` of an upsert or a lock names no table. In MySQL's upsert the assignments follow it at once.
    if (word === 'update' && /^(key|do|for|then)$/.test(before)) clauses.push([before === 'key' ? 'set' : '', []]);
    else if (CLAUSE.test(word) && !/^(distinct from|= values)$/.test(`${before} ${word}`)) clauses.push([word, []]);
    else clauses.at(-1)![1].push(token);
  }
  return clauses.filter(([keyword, rest]) => keyword !== 'on' || wordOf(rest[0]) !== 'duplicate');
}

function parametersOf(value: Token[] | undefined): string[] | undefined {
  const words = (value as unknown[] | undefined)?.flat(Infinity) as string[] | undefined;
  if (!words || words.some((word) => word.includes(GAP) || /^select$|^excluded\.|^values$/i.test(word)))
    return undefined;
  return words.filter((word) => word.startsWith('$')).map((word) => word.slice(1));
}

function writesOf(clauses: Clause[]): SqlColumn[] {
  const after = (keyword: RegExp): Token[] | undefined => clauses.find(([word]) => keyword.test(word))?.[1];
  const target = after(/^(into|update)$/);
  if (!target) return [];
  const table = nameOf(target.find((token) => !/^(or|only|replace|ignore)$/.test(wordOf(token)))) ?? ANY_TABLE;
  const rows = (after(/^values$/) ?? []).filter(Array.isArray).map((row) => split(row, /^,$/));
  const inserted =
    after(/^into$/) && (target.some(Array.isArray) || !after(/^set$/) || after(/^values$/))
      ? split(target.find(Array.isArray) ?? [], /^,$/)
      : [];
  const assigned = clauses.flatMap(([keyword, tokens]) => (keyword === 'set' ? split(tokens, /^,$/) : []));
  return [
    ...inserted.map(([name], at) => ({
      table,
      column: nameOf(name),
      parameters: parametersOf(rows.length > 0 ? rows.map((row) => row[at] ?? GAP) : undefined),
    })),
    ...assigned.flatMap(([name, ...value]) => [
      { table, column: nameOf(name), parameters: parametersOf(isName(name) ? value : undefined) },
      // Text that is added after a value may hold more assignments.
      ...(value.slice(2).includes(GAP) ? [{ table, column: null }] : []),
    ]),
  ];
}

/** Adds one statement to what is found. `temporary` holds the names that a `with` gives, which are no tables. */
function readStatement(tokens: Token[], found: SqlColumns, temporary: string[]): SqlColumns['rows'] {
  const clauses = clausesOf(tokens);
  const within = (keywords: RegExp): Token[][] =>
    clauses.flatMap(([keyword, rest]) => (keywords.test(keyword) ? split(rest, /^,$/) : []));
  temporary.push(...within(/^with$/).flatMap((entry) => entry.filter(isName).map(wordOf)));
  const sources = within(/^(from|join|into|update)$/).map(([name, ...rest]) => ({
    table: temporary.includes(wordOf(name)) ? null : nameOf(name),
    names: [name, rest.find(isName)].map((token) => nameOf(token)?.toLowerCase()),
  }));
  if (sources.some(({ table }) => ARTICLE.test(table ?? ''))) return undefined;
  found.writes.push(...writesOf(clauses));

  const tableOf = (name: string): string | null | undefined => {
    const owner = partsOf(name).at(-2)?.toLowerCase();
    if (owner) return sources.find(({ names }) => names.includes(owner))?.table;
    return sources.length === 1 ? sources[0]!.table : undefined;
  };
  const outputs = within(/^(select|returning)$/);
  const aliases = outputs.flatMap((output) => (output.length > 1 && nameOf(output.at(-1))) || []);
  const visit = (list: Token[], reads: boolean, skipped: string[] = []): void => {
    for (const [at, token] of list.entries()) {
      const before = list[at - 1];
      if (Array.isArray(token)) {
        if (isStatement(token)) readStatement(token, found, temporary);
        else visit(wordOf(before) === 'extract' ? token.slice(2) : token, reads, skipped);
      } else if (reads && isName(token) && !CLAUSE.test(wordOf(token)) && !Array.isArray(list[at + 1])) {
        const isLabel =
          isName(before) || Array.isArray(before) || /^(as|::|'|end|at|nulls|collate)$/.test(wordOf(before));
        const [table, column] = [tableOf(token), nameOf(token)!];
        if (table && !isLabel && column !== '*' && !skipped.includes(column)) found.reads.push({ table, column });
      }
    }
  };
  for (const [keyword, rest] of clauses) {
    const isUpsertKey = wordOf(rest[0]) === 'conflict';
    const reads = /^(select|returning|where|on|group|order|having)$/.test(keyword) && !isUpsertKey;
    visit(rest, reads, /^(group|order|having)$/.test(keyword) ? aliases : []);
  }

  const stars = outputs.map((output) => output.at(-1)).filter((last) => /(^|\.)\*$/.test(wordOf(last))) as string[];
  for (const table of stars.map(tableOf)) if (table) found.reads.push({ table, column: null });
  const table = stars.length === 1 && tableOf(stars[0]!);
  const others = outputs.flatMap((output) => nameOf(output.at(-1)) ?? []).filter((name) => name !== '*');
  return table ? { table, others } : undefined;
}

/** What the statements in a text do to columns; `undefined` if it is no SQL. */
export function columnsInSql(text: string): SqlColumns | undefined {
  if (!opensAsSql(text) || !STATEMENT.test(text.replace(LEADING, ''))) return undefined;
  const found: SqlColumns = { writes: [], reads: [] };
  const temporary: string[] = [];
  for (const statement of split(tokensOf(text), /^(;|union|intersect|except)$/))
    found.rows = readStatement(statement, found, temporary) ?? found.rows;
  return found;
}
