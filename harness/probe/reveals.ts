import { isUnder } from '../json/path.js';
import { plainText } from '../match/shows.js';
import { covers } from '../notation/fact-name.js';
import { revealOf } from '../notation/handoff.js';
import type { Subject } from './alter.js';
import { EARLIER_PACKAGE, outputsOf, SCREENS, sourceOf, SPEECH } from './outputs.js';
import type { Replayer } from './replayer.js';
import { scopesOf } from './scopes.js';
import type { Trials } from './secret-trials.js';

const LAST_FOUR = 4;
/** A shorter piece of a secret is in any text by chance. */
const PIECE = 3;
const LONGEST_SECRET = 200;

/** The most characters of a secret that `reveals` lets an output show, or `undefined` if it may not follow the secret at all. */
export function allowanceFor(replayer: Replayer, secret: Subject, output: string): number | undefined {
  const { subjects, base, context } = replayer;
  const text = plainText(secret.version.value);
  // A key and the argument that it came from are one secret.
  const names = subjects.flatMap(({ fact, version }) => (plainText(version.value) === text ? fact.name : []));
  const isAllowed = (field: string): boolean => {
    if (output === SPEECH || field === 'spoken') return output === SPEECH && field === 'spoken';
    // What the package may show, the screen and the desk's other effects may show too.
    if (SCREENS.includes(output) || EARLIER_PACKAGE.test(output) || sourceOf(base, output)) return true;
    return scopesOf(replayer, field).some((scope) => isUnder(output, scope));
  };
  const allowances = Object.entries(context.spec.reveals ?? {})
    .flatMap(([name, reveals]) => (names.some((own) => covers(name, own)) ? reveals.map(revealOf) : []))
    .filter(({ field }) => isAllowed(field))
    .map(({ characters }) => characters ?? Math.max(LAST_FOUR, Math.floor(text.length / 3)));
  return allowances.length > 0 ? Math.max(...allowances) : undefined;
}

/** How many of a value's characters a text has, in pieces that are each as long as they can be. */
function charactersIn(text: string, value: string): number {
  const places = new Set<number>();
  for (let at = 0; at < text.length; at++) {
    let length = 0;
    while (at + length < text.length && value.includes(text.slice(at, at + length + 1))) length++;
    if (length < PIECE) continue;
    const start = value.lastIndexOf(text.slice(at, at + length));
    for (let place = start; place < start + length; place++) places.add(place);
    at += length - 1;
  }
  return places.size;
}

/** How many of a secret's characters an output shows. Other text may have a piece by chance, but not of every value. */
export function charactersShown({ base }: Replayer, { version }: Subject, { values }: Trials, output: string): number {
  const [own = 0, ...others] = [[base, version.value] as const, ...values].map(([outcome, value]) =>
    charactersIn(plainText(outputsOf(outcome).get(output)), plainText(value).slice(0, LONGEST_SECRET)),
  );
  // With a wrong value the output may lose the secret altogether, which says nothing of how much it shows.
  return Math.min(own, ...others.filter((count) => count > 0));
}
