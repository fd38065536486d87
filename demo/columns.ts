const WIDTH = 120;
const GAP = ' │ ';

/** Breaks a line at spaces. What follows a label and two spaces hangs under its own start. */
export function wrap(line: string, width = WIDTH): string[] {
  const hang = ' '.repeat(/^.{1,10}? {2,}(?=\S)/.exec(line)?.[0].length ?? 2);
  const lines = [];
  let rest = line;
  while (rest.length > width) {
    const space = rest.lastIndexOf(' ', width);
    const cut = space > hang.length ? space : width;
    lines.push(rest.slice(0, cut));
    rest = hang + rest.slice(cut).trimStart();
  }
  return [...lines, rest];
}

/** Sets texts side by side, in columns of equal width. */
export function columns(texts: string[]): string {
  const width = Math.floor((WIDTH - GAP.length * (texts.length - 1)) / texts.length);
  const wrapped = texts.map((text) => text.split('\n').flatMap((line) => wrap(line, width)));
  const height = Math.max(...wrapped.map((lines) => lines.length));
  const row = (at: number) => wrapped.map((lines) => (lines[at] ?? '').padEnd(width)).join(GAP);
  return Array.from({ length: height }, (_, at) => row(at).trimEnd()).join('\n');
}

export function heading(title: string): string {
  return `\n${`── ${title} `.padEnd(WIDTH, '─')}`;
}
