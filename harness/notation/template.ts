import { escapeRegExp } from '../text/patterns.js';

/** Where a line quotes something that differs from one conversation to the next, as in `They have {city}.` */
export const PLACEHOLDER = /\{[^{}\s]+\}/g;

/** The same for two templates that differ only in what their placeholders are called, or in how many stand together. */
export function templateKey(template: string): string {
  return template.replace(PLACEHOLDER, '{}').replace(/\{\}(?:[^\p{L}\p{N}{}]{0,3}\{\})+/gu, '{}');
}

/** Whether a line has a template's own words, in their order. */
export function fitsTemplate(line: string, template: string): boolean {
  let from = 0;
  return template.split(PLACEHOLDER).every((part) => {
    const at = line.indexOf(part, from);
    from = at + part.length;
    return at >= 0;
  });
}

/** The key that a template would have if its numbers were placeholders too. */
export function keyWithoutNumbers(template: string): string {
  return templateKey(template.replace(/\d+(?![^{}\s]*\})/g, '{value}'));
}

/** Matches a value as whole words, outside any placeholder. */
export function quoting(value: string, flags = 'gu'): RegExp {
  return new RegExp(`(?<![\\p{L}\\p{N}]|\\{[^{}\\s]*)${escapeRegExp(value)}(?![\\p{L}\\p{N}])`, flags);
}
