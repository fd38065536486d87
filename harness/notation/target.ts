import { wildcardSource } from '../text/patterns.js';

const compiled = new Map<string, RegExp>();

/** Whether `METHOD url` fits a pattern. A pattern with no query fits any query, and a closing slash is optional. */
export function matchesTarget(pattern: string, target: string): boolean {
  let regExp = compiled.get(pattern);
  if (!regExp) {
    const [method = '', ...rest] = pattern.trim().split(/\s+/);
    const url = rest.join('%20').replace(/\/$/, '');
    const tail = url.includes('?') ? '' : '/?(\\?.*)?';
    compiled.set(pattern, (regExp = new RegExp(`^${wildcardSource(`${method.toUpperCase()} ${url}`)}${tail}$`)));
  }
  return regExp.test(target) || regExp.test(decodeSafely(target));
}

function decodeSafely(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}

/** The most exact of the patterns that fit. */
export function bestTarget(patterns: string[], target: string): string | undefined {
  const exactness = (pattern: string): number => pattern.replaceAll('*', '').length - (pattern.includes('*') ? 0.5 : 0);
  return patterns.filter((pattern) => matchesTarget(pattern, target)).sort((a, b) => exactness(b) - exactness(a))[0];
}
