export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\/]/g, '\\$&');
}

/** The source of a regular expression for a pattern in which `*` matches anything. */
export function wildcardSource(pattern: string): string {
  return pattern.split('*').map(escapeRegExp).join('.*');
}
