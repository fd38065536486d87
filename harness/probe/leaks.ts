import { isUnder, pathText } from '../json/path.js';
import { shows } from '../match/shows.js';
import type { Leak } from '../model/evidence.js';
import { covers } from '../notation/fact-name.js';
import type { Subject } from './alter.js';
import { isCoincidence } from './coincidence.js';
import { isNamedAlike, isUnmistakable } from './copies.js';
import { OTHER_PACKAGE, NAMES, outputsOf, SCREEN, SPEECH } from './outputs.js';
import type { Replayer } from './replayer.js';
import { dependentOutputs, type Trials, type View } from './secret-trials.js';

function mayFollow(replayer: Replayer, { fact }: Subject, output: string): boolean {
  const allowed = Object.entries(replayer.context.spec.reveals ?? {}).flatMap(([name, paths]) =>
    covers(name, fact.name) ? paths.map(pathText) : [],
  );
  if (output === SPEECH) return allowed.includes('spoken');
  return allowed.some(
    (path) => path !== 'spoken' && (output === SCREEN || isUnder(output.replace(OTHER_PACKAGE, ''), path)),
  );
}

async function showing(replayer: Replayer, subject: Subject, trials: Trials, follows: string[]): Promise<string[]> {
  const { value } = subject.version;
  const [counted, matched] = [trials.counted.map(outputsOf), trials.matched.map(outputsOf)];
  const found: string[] = [];
  for (const [name, text] of outputsOf(replayer.base)) {
    if (!shows(text, value)) continue;
    const hides = (view: View): boolean => !shows(view.get(name), value);
    // No replay can alter a secret that a tool takes from its own data. So it also counts as shown if the value is
    // distinctive, or the field is named like the secret.
    const isPlain =
      shows(text, value, true) &&
      (isUnmistakable(value) ||
        (counted.length === 0 && String(value).length >= 4) ||
        (String(text) === String(value) &&
          isNamedAlike(name.split('.'), subject.fact.path) &&
          String(value).length >= 3));
    // A wrong PIN also removes whatever only a verified caller gets, and that may equal the PIN by chance. So the value
    // must also vanish when the PIN is changed together with its stored copy, and is still right.
    const stops = counted.some(hides) && matched.every(hides);
    if (isPlain || (stops && (follows.includes(name) || !(await isCoincidence(replayer, subject, name)))))
      found.push(name);
  }
  return found;
}

function placeName(name: string): string {
  if ([SPEECH, SCREEN, NAMES].includes(name)) return name;
  const field = name.replace(OTHER_PACKAGE, '');
  if (field === name) return name ? `the field ${name}` : 'the package';
  return field ? `the field ${field} of another package` : 'another package';
}

/** The outputs from which one value of a secret can be recovered. */
export async function leaksOf(
  replayer: Replayer,
  subject: Subject,
  trials: Trials,
): Promise<Pick<Leak, 'output' | 'where' | 'how'>[]> {
  const follows = dependentOutputs(replayer, trials, outputsOf);
  const shown = await showing(replayer, subject, trials, follows);
  const derived = follows.filter((name) => !shown.includes(name) && !mayFollow(replayer, subject, name));
  return [
    ...shown.map((name) => ({ output: name, where: placeName(name), how: 'shown' as const })),
    ...derived.map((name) => ({ output: name, where: placeName(name), how: 'follows' as const })),
  ];
}
