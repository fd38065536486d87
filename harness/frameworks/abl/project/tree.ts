import type { Place } from '../../../model/scan.js';

/** One line of an agent, in either dialect, with what is nested under it. */
export interface Node extends Place {
  /** As written. Absent for an item of a list, and for a line that is no `key: value`. */
  key?: string;
  /** The raw text after the key or the dash, quotes and all. For a `|` block, its lines. */
  raw: string;
  /** `- key: value` is an item whose first child is that entry. */
  isItem?: true;
  /** Its text is a block, and so no code. */
  isBlock?: true;
  /** A trailing `#` comment was taken off. */
  hasComment?: true;
  /** A section whose header does not start its line. */
  isIndented?: true;
  children: Node[];
}

export interface Written extends Place {
  text: string;
}

export function unquoted(raw: string): string {
  const text = raw.trim();
  return /^(".*"|'.*')$/s.test(text) && !new RegExp(`[^\\\\]${text[0]}.`, 's').test(text.slice(1))
    ? text.slice(1, -1).replace(/\\(["'])/g, '$1')
    : text;
}

export function isNamed({ key }: Node, ...names: string[]): boolean {
  return key !== undefined && names.includes(key.toLowerCase());
}

/** The last entry under a node with one of these lower-case names, in any case. */
export function child(node: Node | undefined, ...names: string[]): Node | undefined {
  return node?.children.findLast((entry) => isNamed(entry, ...names));
}

/** A node's text without its quotes. The text may stand by itself on the next line. */
export function textOf(node: Node | undefined): string | undefined {
  if (!node || node.isBlock) return node?.raw;
  const [next] = node.children;
  return unquoted(node.raw === '' && next && next.key === undefined && !next.isItem ? next.raw : node.raw);
}

export function written(node: Node | undefined): Written | undefined {
  return node && { text: textOf(node)!, file: node.file, line: node.line };
}

export function descendants(node: Node | undefined, found: Node[] = []): Node[] {
  for (const entry of node?.children ?? []) {
    found.push(entry);
    descendants(entry, found);
  }
  return found;
}

/** The names in `[a, b]`, in `a, b`, or on `- a` lines. */
export function namesIn(node: Node | undefined): Written[] {
  if (!node) return [];
  const inline = node.raw.replace(/^\[|\]$/g, '').split(',');
  const items = node.children.filter(({ isItem }) => isItem);
  return [
    ...inline.map((raw) => ({ text: unquoted(raw), file: node.file, line: node.line })),
    ...items.map(({ raw, children: [first], file, line }) => ({
      text: raw ? unquoted(raw) : first?.key && isNamed(first, 'name') ? textOf(first)! : (first?.key ?? ''),
      ...{ file, line },
    })),
  ].filter(({ text }) => text !== '');
}

/** The entries of `{a: b}`, of `a = b`, or of `a: b` and `a = b` lines, with their raw values. */
export function pairsIn(node: Node | undefined): (Written & { value: string })[] {
  if (!node) return [];
  const lines = [node, ...node.children.flatMap((entry) => [entry, ...(entry.isItem ? entry.children : [])])];
  return lines.flatMap((entry) => {
    const { key, raw, file, line } = entry;
    if (entry !== node && key !== undefined) return [{ text: key, value: raw, file, line }];
    const parts = /^\{(?!\{).*\}$/s.test(raw)
      ? raw.slice(1, -1).match(/(?:"[^"]*"|'[^']*'|[^,]){1,10000}/g)
      : [unquoted(raw)];
    return (parts ?? []).flatMap((part) => {
      const [, text, value] = /^\s*(?:SET\s+)?["']?([A-Za-z_][\w.]*)["']?\s*(?:=(?!=)|:)(.*)$/s.exec(part) ?? [];
      return text ? [{ text, value: value!.trim(), file, line }] : [];
    });
  });
}
