import { isUnder } from '../json/path.js';
import { plainText } from '../match/shows.js';
import type { Scalar } from '../model/json.js';
import { covers } from '../notation/fact-name.js';
import { revealOf } from '../notation/handoff.js';
import type { Subject } from './alter.js';
import { outputsOf, SCREEN, sourceOf, SPEECH } from './outputs.js';
import type { Replayer } from './replayer.js';
import { scopesOf } from './scopes.js';
import type { Trials } from './secret-trials.js';

const LAST_FOUR = 4;
/** A shorter piece of a secret is in any text by chance. */
const PIECE = 3;
const LONGEST_SECRET = 200;

/** The most characters of a secret that `reveals` lets an output show, or `undefined` if it may not follow the secret at all. */
export function allowanceFor(
  { subjects, base, context }: Replayer,
  secret: Subject,
  output: string,
): number | undefined {
  const text = plainText(secret.version.value);
  // A key and the argument that it came from are one secret.
  const names = subjects.flatMap(({ fact, version }) => (plainText(version.value) === text ? fact.name : []));
  const isAllowed = (field: string): boolean => {
    if (output === SPEECH || field === 'spoken') return output === SPEECH && field === 'spoken';
    // What the package may show, the screen and the desk's other effects may show too.
    if (output === SCREEN || sourceOf(base, output)) return true;
    return scopesOf(base, field).some((scope) => isUnder(output, scope));
  };
  const allowances = Object.entries(context.spec.reveals ?? {})
    .flatMap(([name, reveals]) => (names.some((own) => covers(name, own)) ? reveals.map(revealOf) : []))
    .filter(({ field }) => isAllowed(field))
    .map(({ characters }) => characters ?? Math.max(LAST_FOUR, Math.floor(text.length / 3)));
  return allowances.length > 0 ? Math.max(...allowances) : undefined;
}

/** How many of a secret's characters an output shows: those in pieces that it also shows of each other value. */
export function charactersShown({ base }: Replayer, { version }: Subject, { values }: Trials, output: string): number {
  const runs = [[base, version.value] as const, ...values].flatMap(([outcome, value]) => {
    const text: Scalar | undefined = outputsOf(outcome).get(output);
    return text === undefined ? [] : { text: plainText(text), value: plainText(value).slice(0, LONGEST_SECRET) };
  });
  // With a wrong value the output may lose the secret altogether, which says nothing of how much it shows.
  const shown = runs.map(({ text, value }) => {
    const places = new Set<number>();
    for (let at = 0; at + PIECE <= value.length; at++)
      if (text.includes(value.slice(at, at + PIECE))) for (let next = 0; next < PIECE; next++) places.add(at + next);
    return places;
  });
  const [own = new Set<number>(), ...others] = shown.filter(({ size }, at) => at === 0 || size > 0);
  return [...own].filter((place) => others.every((places) => places.has(place))).length;
}
