import type { Json } from '../../../model/json.js';
import { unquoted, type Node } from './tree.js';

/** `set` is `IS SET`. A method call has its object as its first argument. `unknown` is valid, perhaps, but not read. */
export type Expression =
  | { kind: 'name'; path: string }
  | { kind: 'value'; value: Json }
  | { kind: 'list' | 'and' | 'or'; operands: Expression[] }
  | { kind: 'not' | 'set'; operand: Expression }
  | { kind: 'compare'; operator: string; left: Expression; right: Expression }
  | { kind: 'call'; name: string; operands: Expression[] }
  | { kind: 'unknown' };

/** `prose` is guidance for a model. `bare-prose` is that without its quotes, which the platform reads as names. */
export type Condition =
  | { kind: 'empty' }
  | { kind: 'prose' | 'bare-prose'; text: string }
  | {
      kind: 'expression';
      text: string;
      expression: Expression;
      /** What an unquoted `//` cut off. */ discarded?: string;
    };

const TOKEN =
  /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|-?\d+(?:\.\d+)?|IS\s+(?:NOT\s+)?SET\b|NOT\s+IN\b|[A-Za-z_]\w*(?:\.\w+|\[\d+\]|\[["']\w+["']\])*|[=!]==?|[<>]=?|&&|\|\||\/\/.*|\S/gis;
const OPERATOR = /^(==|!=|<=?|>=?|in|not in|contains|matches|startswith|endswith)$/;
const CODE = /[=!<>]|&&|\|\||\bIS (NOT )?SET\b|\b(AND|OR|NOT|IN|contains|matches|startsWith|endsWith)\b|\w\(/;
const CONSTANTS = new Map<string, Json>(Object.entries({ true: true, false: false, null: null }));
const KEYWORD = /^(and|or|not|in|contains|matches|startswith|endswith|is_number)$/i;
const MOST_TOKENS = 1000;
const DEEPEST = 100;
const LONGEST = 10_000;

/** A text that is longer than any condition is one token, which nothing understands. */
function tokensOf(text: string): string[] {
  return text.length > LONGEST ? ['…'] : (text.match(TOKEN) ?? []);
}

/** Whether two words stand side by side with no operator between them, as they do in no expression. */
export function hasWords(text: string): boolean {
  const isWord = (token = ''): boolean => /^\p{L}[\p{L}\d_]*$/u.test(token) && !KEYWORD.test(token);
  return tokensOf(text).some((token, at, all) => isWord(token) && isWord(all[at + 1]));
}

/** Whether an operator is used outside the quotes of a condition's strings. */
export function hasToken(text: string, ...wanted: string[]): boolean {
  return tokensOf(text).some((token) => wanted.includes(token));
}

function parse(tokens: string[]): Expression {
  let isUnknown = tokens.length > MOST_TOKENS;
  let depth = 0;
  const next = (): string => (tokens[0] ?? '').toLowerCase().replace(/\s+/g, ' ');
  const takes = (...words: string[]): boolean => words.includes(next()) && tokens.shift() !== undefined;
  const chain = (kind: 'and' | 'or', symbol: string, operand: () => Expression): Expression => {
    const operands = [operand()];
    while (takes(kind, symbol)) operands.push(operand());
    return operands.length > 1 ? { kind, operands } : operands[0]!;
  };
  const either = (): Expression => chain('or', '||', () => chain('and', '&&', comparison));
  const comparison = (): Expression => {
    // As a word, it negates the whole comparison.
    if (takes('not')) return { kind: 'not', operand: comparison() };
    const [left, operator] = [unary(), next()];
    return OPERATOR.test(operator) && tokens.shift() ? { kind: 'compare', operator, left, right: unary() } : left;
  };
  const unary = (): Expression => {
    if (takes('!')) return { kind: 'not', operand: unary() };
    const operand = atom();
    if (takes('is set')) return { kind: 'set', operand };
    if (takes('is not set')) return { kind: 'not', operand: { kind: 'set', operand } };
    return takes('is_number') ? { kind: 'call', name: 'is_number', operands: [operand] } : operand;
  };
  const upTo = (close: string): Expression[] => {
    const operands: Expression[] = [];
    isUnknown ||= ++depth > DEEPEST;
    while (!isUnknown && !takes(close)) {
      operands.push(either());
      isUnknown ||= !takes(',') && next() !== close;
    }
    depth--;
    return operands;
  };
  const atom = (): Expression => {
    const token = isUnknown ? '' : (tokens.shift() ?? '');
    if (token === '[') return { kind: 'list', operands: upTo(']') };
    if (token === '(') {
      const operands = upTo(')');
      return operands.length > 1 ? { kind: 'list', operands } : (operands[0] ?? { kind: 'unknown' });
    }
    if (/^["']./s.test(token)) return { kind: 'value', value: token.slice(1, -1).replace(/\\(["'\\])/g, '$1') };
    if (/^-?\d/.test(token)) return { kind: 'value', value: Number(token) };
    if (CONSTANTS.has(token)) return { kind: 'value', value: CONSTANTS.get(token)! };
    isUnknown ||= !/^[A-Za-z_]\S*$/.test(token);
    if (!takes('(')) return { kind: 'name', path: token.replace(/\[["'](\w+)["']\]/g, '.$1') };
    const [, path, name = token] = /^(?!abl\.)(.+)\.(\w+)$/.exec(token) ?? [];
    return { kind: 'call', name, operands: [...(path ? [{ kind: 'name' as const, path }] : []), ...upTo(')')] };
  };
  const expression = isUnknown ? undefined : either();
  return isUnknown || tokens.length > 0 ? { kind: 'unknown' } : expression!;
}

export function parseExpression(text: string): Expression {
  return parse(tokensOf(text).filter((token) => !token.startsWith('//')));
}

/** What a `WHEN` or an `ENABLED_WHEN` says. */
export function conditionOf({ raw, isBlock }: Node): Condition {
  const text = unquoted(raw)
    .split('\n')
    .flatMap((line) => line.trim() || [])
    .join(' ');
  if (text === '') return { kind: 'empty' };
  const isQuoted = unquoted(raw) !== raw.trim();
  const expression = parseExpression(text);
  const isWords = expression.kind === 'unknown' && hasWords(text);
  const isCode = CODE.test(text) || CONSTANTS.has(text) || (expression.kind !== 'unknown' && /\bin \[/.test(text));
  if (!isCode && (isQuoted || (isBlock && isWords))) return { kind: 'prose', text };
  if (!isQuoted && !isBlock && isWords && !/[=<>(]|\bIS\b/.test(text)) return { kind: 'bare-prose', text };
  return {
    kind: 'expression',
    text,
    expression,
    discarded: tokensOf(text).find((token) => token.startsWith('//')),
  };
}

/** Each part of an expression, itself first. */
export function partsOf(expression: Expression): Expression[] {
  const inner =
    'operands' in expression
      ? expression.operands
      : 'operand' in expression
        ? [expression.operand]
        : 'left' in expression
          ? [expression.left, expression.right]
          : [];
  return [expression, ...inner.flatMap(partsOf)];
}
