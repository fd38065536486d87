export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\/]/g, '\\$&');
}

/** The source of a regular expression for a pattern in which `*` matches anything. */
export function wildcardSource(pattern: string): string {
  return pattern.split('*').map(escapeRegExp).join('.*');
}

/** A text as it is spelt inside a JSON string. */
export function escapeJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}
