/** A string or an object key in the agent's source. `group` names the table, list or property that it belongs to. */
export interface Literal {
  text: string;
  group: string;
}

const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|'((?:[^'\\\n]|\\.)*)'|"((?:[^"\\\n]|\\.)*)"|`(?:[^`\\]|\\[^])*`|[\w$]+|[[\]{}():]|===?/g;

/**
 * The candidates for "another known id": the keys of one table, the items of one list, and the values of properties
 * with one name. A wrong guess costs only a replay, so this need not be a parser.
 */
export function literalsIn(source: string, file: number): Literal[] {
  const tokens = [...source.matchAll(TOKEN)];
  const literals: Literal[] = [];
  const open: number[] = [];
  for (const [at, [token, single, double]] of tokens.entries()) {
    if ('[{('.includes(token)) open.push(at);
    else if (']})'.includes(token)) open.pop();
    const quoted = single ?? double;
    const [before, after] = [tokens[at - 1]?.[0], tokens[at + 1]?.[0]];
    const text = quoted ?? (after === ':' && /^[\w$]/.test(token) ? token : undefined);
    if (!text || text.length > 80) continue;
    const isValue = after !== ':' && (before === ':' || before?.startsWith('=='));
    literals.push({ text, group: isValue ? `value ${tokens[at - 2]?.[0]}` : `${file} ${open.at(-1)}` });
  }
  return literals;
}
