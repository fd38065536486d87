// As much of SQL as it takes to tell what a statement is about. No verdict rests on it: an engine runs the statement.
import type { Json, JsonObject } from '../model/json.js';

const COMMENT = String.raw`--[^\n]*|/\*[^]*?\*/`;
const TEXT = String.raw`'(?:[^']|'')*'`;
const QUOTED = String.raw`${TEXT}|"(?:[^"]|"")*"|\x60[^\x60]*\x60|(\$\w*\$)[^]*?\1`;
/** A name, without the schema or the table that comes before it. */
const NAME = String.raw`(?:["\x60]?\w+["\x60]?\.)*["\x60]?(\w+)["\x60]?`;
const LITERAL = String.raw`${TEXT}|-?\d+(?:\.\d+)?\b|true\b|false\b`;

export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export function literalOf(value: Json | undefined): string {
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return `'${(typeof value === 'string' ? value : JSON.stringify(value)).replaceAll("'", "''")}'`;
}

/** The statements of a script, without the comments between them. */
export function statementsIn(script: string): string[] {
  const statements = [''];
  const tokens = new RegExp(`${COMMENT}|${QUOTED}|\\w+|[^]`, 'g');
  let depth = 0;
  for (const [token] of script.matchAll(tokens)) {
    const text = statements.at(-1)!;
    // The body of a SQLite trigger, or of a standard SQL function, has statements of its own.
    if (/^(begin|case)$/i.test(token) && /^\s*create\b/i.test(text)) depth++;
    else if (/^end$/i.test(token) && depth > 0) depth--;
    if (token === ';' && depth === 0) statements.push('');
    else statements[statements.length - 1] += /^(--|\/\*)/.test(token) ? ' ' : token;
  }
  return statements.map((statement) => statement.trim()).filter(Boolean);
}

export const changesTheSchema = (statement: string): boolean => /^\s*(create(?!\s+temp)|alter|drop)\s/i.test(statement);

/** A statement with each `$1` replaced by its value. */
export function withValues(statement: string, values: (Json | undefined)[]): string {
  return statement.replace(new RegExp(`${TEXT}|\\$(\\d+)`, 'g'), (token, at?: string) =>
    at ? literalOf(values[Number(at) - 1]) : token,
  );
}

function valueOf(literal: string): Json {
  return literal.startsWith("'")
    ? literal.slice(1, -1).replaceAll("''", "'")
    : JSON.parse(literal.toLowerCase().replace(/^(-?)0+(?=\d)/, '$1'));
}

/** The parts of a text that commas divide, outside any brackets or quotes, up to the bracket that closes it. */
function itemsOf(text: string): string[] {
  const items = [''];
  let depth = 0;
  for (const [token] of text.matchAll(new RegExp(`${TEXT}|[^]`, 'g'))) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (depth < 0) break;
    if (token === ',' && depth === 0) items.push('');
    else items[items.length - 1] += token;
  }
  return items;
}

function withoutSubqueries(statement: string): string {
  const start = [...statement.matchAll(new RegExp(`${TEXT}|\\(\\s*select\\b`, 'gi'))].find(
    ([token]) => token[0] === '(',
  );
  if (!start) return statement;
  const inner = itemsOf(statement.slice(start.index + 1)).join(',');
  return withoutSubqueries(`${statement.slice(0, start.index)} _ ${statement.slice(start.index + inner.length + 2)}`);
}

function equalitiesIn(text: string): JsonObject {
  const pattern = new RegExp(String.raw`${TEXT}|${NAME}\s*(?:=|\bin\s*\()\s*(?:cast\()?(${LITERAL})`, 'gi');
  return Object.fromEntries(
    [...text.matchAll(pattern)].flatMap(([, name, literal]) => (name ? [[name, valueOf(literal!)]] : [])),
  );
}

export interface Outline {
  verb: 'select' | 'insert' | 'update' | 'delete';
  table: string;
  /** Each column that it sets, with its value if that is a literal, and otherwise `null`. */
  sets: JsonObject;
  /** The value that its condition wants in each column. */
  wants: JsonObject;
  /** The columns of its `on conflict`. */
  conflict?: string[];
}

/** What a statement does to its main table. Its values must be written out. */
export function outlineOf(statement: string): Outline | undefined {
  const text = withoutSubqueries(statement);
  const head = new RegExp(
    String.raw`\b(?:(insert|replace)\b[\w\s]*?\binto|(update)|(select|delete)\b[^]*?\bfrom)\s+${NAME}`,
    'i',
  );
  const found = head.exec(text);
  if (!found) return undefined;
  const [matched, inserts, updates, other, table] = found;
  const rest = text.slice(found.index + matched.length);
  const where = [...rest.matchAll(new RegExp(`${TEXT}|\\bwhere\\b`, 'gi'))].find(([token]) => token[0] !== "'")?.index;
  const wants = where === undefined ? {} : equalitiesIn(rest.slice(where));
  const namesIn = (list: string): string[] => itemsOf(list).flatMap((item) => new RegExp(NAME).exec(item)?.[1] ?? []);
  if (other) return { verb: other.toLowerCase() as 'select' | 'delete', table: table!, sets: {}, wants };
  if (updates) {
    const list = rest.slice(0, where).replace(/^[^]*?\bset\b/i, '');
    const unknown = Object.fromEntries(namesIn(list).map((name) => [name, null]));
    return { verb: 'update', table: table!, sets: { ...unknown, ...equalitiesIn(list) }, wants };
  }
  const [, columns = '', values = ''] = (inserts && /^[^(]*\(([^)]*)\)\s*values\s*\(([^]*)/i.exec(rest)) || [];
  const literals = itemsOf(values).map((item) => new RegExp(`^\\s*(?:cast\\()?(${LITERAL})`, 'i').exec(item)?.[1]);
  const sets = Object.fromEntries(
    namesIn(columns).map((name, at) => [name, literals[at] ? valueOf(literals[at]) : null]),
  );
  const conflict = /\bon\s+conflict\s*\(([^)]*)\)/i.exec(rest)?.[1];
  return { verb: 'insert', table: table!, sets, wants: {}, conflict: conflict ? namesIn(conflict) : undefined };
}
