/** Controls, line separators, halves of a pair, what overrides the direction of text, and what XML cannot hold. */
const HIDDEN = /[^\P{Cc}\n\t]|[\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu;
/** The last character of what opens a command in a CI log: `::` at the start of a line, `##[` or `##vso[`. */
const COMMAND = /:(?<=^[^\S\n]*::)|\[(?<=##(?:vso)?\[)/gm;

function spelt(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Spells out each character that could hide, recolour or reorder the text around it. */
export function withoutHidden(text: string): string {
  return text.replace(HIDDEN, spelt);
}

/** Users' text as a terminal or a CI log may be given it: neither can take any of it for a command. */
export function printable(text: string): string {
  return withoutHidden(text).replace(COMMAND, spelt);
}

/** What is spelt out can stand only inside a string, and is spelt as JSON does, so the value stays the same. */
export function printableJson(value: unknown): string {
  return `${printable(JSON.stringify(value, null, 2))}\n`;
}
