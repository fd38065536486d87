import type { Json } from '../model/json.js';
import type { Fixture } from '../model/stored.js';
import { changesBetween } from './diff.js';

/**
 * This run's fixture, cut down to what a stored one without `sent` holds. Such a package is the last part that each address
 * was sent, and is masked wherever it has a secret's value, even by chance. It stands while the desk is still sent that.
 * `parts` are what this run's outlets took, and `mask` hides every secret.
 */
export function withoutSent(fixture: Fixture, stored: Fixture, parts: Json[], mask: (sent: Json) => Json): Fixture {
  const held = stored.handoff.package;
  const now = [fixture.handoff.package, ...parts].map(mask);
  const isSent = (part: Json): boolean => now.some((sent) => changesBetween(part, sent).length === 0);
  const stands = isSent(held) || (Array.isArray(held) && held.length > 1 && held.every(isSent));
  return { ...fixture, handoff: { ...fixture.handoff, package: stands ? held : now[0]!, sent: undefined } };
}
