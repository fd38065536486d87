/** Where a line quotes something that differs from one conversation to the next, as in `They have {city}.` */
export const PLACEHOLDER = /\{[^{}\s]+\}/g;

/** The same for two templates that differ only in what their placeholders are called, or in how many stand together. */
export function templateKey(template: string): string {
  return template.replace(PLACEHOLDER, '{}').replace(/\{\}(?:[^\p{L}\p{N}{}]{0,3}\{\})+/gu, '{}');
}
