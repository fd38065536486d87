export const MASK = '…';

const QUOTED = String.raw`'(?:\\[^]|[^'\\\n])*'|"(?:\\[^]|[^"\\\n])*"`;
/** A slash opens a regular expression wherever it cannot divide. */
const PATTERN = String.raw`\/(?<![\w$)\]<] ?\/(?<!\b(?:return|case|typeof) ?\/))(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+\/`;
const SCRIPT = String.raw`\/\/.*|\/\*[^]*?(?:\*\/|$)|${QUOTED}|${PATTERN}|['"\x60{}]`;
const PYTHON = String.raw`#.*|'''(?:\\[^]|[^\\])*?'''|"""(?:\\[^]|[^\\])*?"""|${QUOTED}|['"]`;
/** The rest of a template's text, up to its end or its next placeholder. */
const TEMPLATE = /((?:\\[^]|\$(?!\{)|[^`\\$])*)(`|\$\{)/y;
const NUMBER = /(?<![\w$])\d[\w.]+|[\w$]*\d{3}[\w$]*/g;

function blank(text: string): string {
  return text.replace(/\S.*/g, MASK);
}

function literal(token: string, isName: (text: string) => boolean): string {
  if (/^(\/[/*]|#)/.test(token)) return token.replace(/\S.*/g, '');
  const mark = /^('''|"""|.)/.exec(token)![0];
  const inner = token.slice(mark.length, -mark.length);
  return isName(inner) ? token : mark + blank(inner) + mark;
}

/**
 * The lines of a script or a Python file with nothing left that could be a value: no comment, no number but a digit, and
 * no string but those that `isName` accepts. There are none if a quote is left open: some text was then taken for code.
 */
export function maskedLines(source: string, isPython: boolean, isName: (text: string) => boolean): string[] {
  const tokens = new RegExp(isPython ? PYTHON : SCRIPT, 'g');
  const opened: string[] = [];
  let masked = '';
  for (;;) {
    const from = tokens.lastIndex;
    const found = tokens.exec(source);
    masked += source.slice(from, found?.index).replace(NUMBER, MASK);
    if (!found) return masked.split('\n');
    const [token] = found;
    if (token === '"' || token === "'") return [];
    masked += token.length > 1 ? literal(token, isName) : token;
    if (token === '{') opened.push(token);
    if (token !== '`' && !(token === '}' && opened.pop() === '${')) continue;
    TEMPLATE.lastIndex = tokens.lastIndex;
    const [, text = '', end] = TEMPLATE.exec(source) ?? [];
    if (!end) return [];
    masked += blank(text) + end;
    if (end === '${') opened.push(end);
    tokens.lastIndex = TEMPLATE.lastIndex;
  }
}
