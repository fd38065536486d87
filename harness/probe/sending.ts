import { posix, relative, resolve, sep } from 'node:path';
import { createRedactor } from '../match/redact.js';
import type { Spec } from '../model/contract.js';
import type { Effect } from '../model/effect.js';
import type { Sending } from '../model/evidence.js';
import type { Place } from '../model/scan.js';
import { idsInPath, targetName } from '../notation/effects.js';
import type { Outcome } from './outcome.js';
import { secretValues } from './secret-values.js';

/** An effect's place as reports show it. The contract's own file is known both ways, and so gives the working directory. */
export function placeOf({ file, dir, root }: Spec, { at }: Pick<Effect, 'at'>): Place | undefined {
  if (!at) return undefined;
  const fromContract = relative(dir, resolve(root, at.file)).split(sep).join('/');
  return { file: posix.join(posix.dirname(file), fromContract), line: at.line };
}

/** An effect as a finding names it: without its ids, so that it is the same on every path, and without any secret. */
export function sendingOf(spec: Spec, outcome: Outcome, effect: Effect): Sending {
  const ids = idsInPath(effect);
  const name = targetName(effect)
    .split('/')
    .map((segment, at) => (at > 2 && ids.includes(segment.replace(/\.json$/, '')) ? '*' : segment))
    .join('/');
  const isKnown = name === effect.entry && effect.kind === 'request';
  return { to: isKnown ? name : createRedactor(secretValues(spec, outcome)).text(name), at: placeOf(spec, effect) };
}
