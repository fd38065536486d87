import { isCredential } from '../guess/credential.js';
import { shows } from '../match/shows.js';
import type { Leak } from '../model/evidence.js';
import type { Subject } from './alter.js';
import { audienceOf, whereIs } from './audience.js';
import { isCoincidence } from './coincidence.js';
import { isNamedAlike, isUnmistakable } from './copies.js';
import { isForPeople, outputsOf } from './outputs.js';
import { ownWordsOf } from './own-words.js';
import type { Replayer } from './replayer.js';
import { allowanceFor, charactersShown } from './reveals.js';
import { dependentOutputs, type Trials, type View } from './secret-trials.js';
import { givesAway } from './secret-values.js';

type Found = Omit<Leak, 'secret' | 'outage'>;

async function showing(replayer: Replayer, subject: Subject, trials: Trials, follows: string[]): Promise<string[]> {
  const { value } = subject.version;
  const has = givesAway(value);
  const [counted, matched] = [trials.counted.map(outputsOf), trials.matched.map(outputsOf)];
  const words = ownWordsOf(replayer, subject).map(({ version }) => String(version.value));
  const found: string[] = [];
  for (const [name, text] of outputsOf(replayer.base)) {
    if (!has(text)) continue;
    const hides = (view: View): boolean => !has(view.get(name));
    const isNamedSo = isNamedAlike(name.split('.'), subject.fact.path) || isCredential(name.split('.').at(-1)!);
    // No replay can alter a secret that a tool takes from its own data. So it also counts as shown if the value is
    // distinctive, or the field is named like the secret.
    const isPlain =
      words.some((sentence) => String(text).includes(sentence)) ||
      (shows(text, value, true) &&
        (isUnmistakable(value) ||
          (counted.length === 0 && String(value).length >= 4) ||
          (String(text) === String(value) && isNamedSo && String(value).length >= 3)));
    // A wrong PIN also removes whatever only a verified caller gets, and that may equal the PIN by chance. So the value
    // must also vanish when the PIN is changed together with its stored copy, and is still right.
    const stops = counted.some(hides) && matched.every(hides);
    if (isPlain || (stops && (follows.includes(name) || !(await isCoincidence(replayer, subject, name)))))
      found.push(name);
  }
  return found;
}

/** How an output that changes with a secret gives it away, unless `reveals` allows that. */
function derivation(
  replayer: Replayer,
  subject: Subject,
  trials: Trials,
  output: string,
): Pick<Leak, 'how' | 'shown'>[] {
  const allowed = allowanceFor(replayer, subject, output);
  if (allowed === undefined) return [{ how: 'follows' }];
  const characters = charactersShown(replayer, subject, trials, output);
  return characters > allowed ? [{ how: 'too-much', shown: { characters, allowed } }] : [];
}

/** The outputs from which one value of a secret can be recovered, each with who gets it. */
export async function leaksOf(replayer: Replayer, subject: Subject, trials: Trials): Promise<Found[]> {
  const { value, origin, steps } = subject.version;
  const follows = dependentOutputs(replayer, trials, outputsOf);
  const shown = await showing(replayer, subject, trials, follows);
  const ways = [
    ...shown.map((output) => ({ output, how: 'shown' as const })),
    ...follows
      .filter((output) => !shown.includes(output) && trials.counted.every((run) => isForPeople(run, output)))
      .flatMap((output) => derivation(replayer, subject, trials, output).map((way) => ({ output, ...way }))),
  ];
  const isGiven = replayer.subjects.some(
    (other) => other.version.origin.kind !== 'tool' && shows(other.version.value, value),
  );
  const madeAt = origin.kind === 'tool' && !isGiven ? steps[0] : undefined;
  const found: Found[] = [];
  for (const way of ways) {
    // An output that only a wrong value brings about is known by the run that has it.
    const run = [replayer.base, ...trials.counted].find((outcome) => outputsOf(outcome).has(way.output))!;
    const seen = run === replayer.base ? replayer : replayer.of(run);
    const secret = { value: trials.values.get(run) ?? value, madeAt };
    const to = await audienceOf(seen, way.output, secret);
    const isExposure = to !== 'desk' && to !== 'speech';
    if (to && (way.how === 'shown' || !isExposure))
      found.push({ ...way, to, ...whereIs(seen, way.output, secret.value) });
  }
  return found;
}
