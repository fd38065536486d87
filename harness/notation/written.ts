function quoted(text: string): string {
  return `'${JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}

function keyOf(key: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : quoted(key);
}

/** A value as a contract writes it. A list or an object stays on one line if it fits in `width` after `used` characters. */
export function written(value: unknown, width = Infinity, indent = '', used = 0): string {
  if (typeof value === 'string') return quoted(value);
  if (typeof value !== 'object' || value === null) return String(value);
  const isList = Array.isArray(value);
  const entries = Object.entries(value).filter(([, part]) => part !== undefined);
  const parts = (most: number, inner: string): string[] =>
    entries.map(([key, part]) => {
      const label = isList ? '' : `${keyOf(key)}: `;
      return label + written(part, most, inner, inner.length + label.length);
    });
  const joined = parts(Infinity, '').join(', ');
  const flat = isList ? `[${joined}]` : entries.length > 0 ? `{ ${joined} }` : '{}';
  if (used + flat.length < width) return flat;
  const inner = `${indent}  `;
  return [
    isList ? '[' : '{',
    ...parts(width, inner).map((part) => `${inner}${part},`),
    indent + (isList ? ']' : '}'),
  ].join('\n');
}
