import type { Leak, Residue } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { coveredBy, covers } from '../value/fact-name.js';
import { leavesOf } from '../value/json.js';
import { isUnder, pathText } from '../value/path.js';
import { shows } from '../value/shows.js';
import { unique } from '../value/text.js';
import type { Subject } from './alter.js';
import { copiesOfSecret, isNamesake, isUnmistakable, withAll } from './copies.js';
import { movesBetween, type Lab } from './lab.js';
import { otherValue } from './other-value.js';
import type { Outcome } from './outcome.js';
import { EARLIER, NAMES, outputsOf, recordsOf, SCREEN, SPEECH } from './outputs.js';
import { fieldsCarrying } from './showing.js';

type View = Map<string, Scalar>;
type Replays = (Outcome | undefined)[];

/** The replays of one value of a secret. */
interface Trials {
  /** Sets of three runs in which the secret has three values. */
  triples: Replays[];
  /** Every replay that counts. */
  counted: Outcome[];
  /** Those in which the secret is different and still right. */
  matched: Outcome[];
}

async function trialsOf(lab: Lab, subject: Subject): Promise<Trials> {
  const { value, origin } = subject.version;
  const { places, isMatched } = await copiesOfSecret(lab, subject);
  const reaches = (['all', 'digits'] as const).filter((reach) => otherValue(value, reach) !== value);
  const each = (steps: number[], run: (to: Scalar) => Promise<Outcome | undefined>): Promise<Replays[]> =>
    Promise.all(reaches.map((reach) => Promise.all(steps.map((by) => run(otherValue(value, reach, by))))));
  const alone = await each([1, 2, 3], (to) => lab.alter(subject, to));
  const joint = await each([1, 2], (to) => lab.replay(withAll(lab.request, places, to)));
  const redrawn = origin.kind === 'tool' ? await lab.replay({ ...lab.request, seed: 1 }) : undefined;
  const isRedrawn = redrawn?.facts.get(subject.fact.name)?.versions.every((version) => version.value !== value);
  return {
    triples: [...alone, ...joint.map((replays) => [lab.base, ...replays])],
    counted: [...alone.flat(), ...joint.flat(), isRedrawn ? redrawn : undefined].filter((run) => run !== undefined),
    matched: isMatched ? joint.flat().filter((run) => run !== undefined) : [],
  };
}

/** The names whose value differs in all three runs of a set, and not by itself. */
function following(lab: Lab, { triples }: Trials, viewOf: (outcome: Outcome) => View): string[] {
  const noise = new Set(movesBetween(viewOf(lab.base), viewOf(lab.twin)).map((move) => move.field));
  const varying = triples.flatMap((replays) => {
    if (!replays.every((replay) => replay !== undefined)) return [];
    const views = replays.map(viewOf);
    const names = unique(views.flatMap((view) => [...view.keys()]));
    return names.filter((name) => unique(views.map((view) => view.get(name))).length === views.length);
  });
  return unique(varying).filter((name) => !noise.has(name));
}

function mayFollow(lab: Lab, { fact }: Subject, output: string): boolean {
  const allowed = Object.entries(lab.bench.spec.reveals ?? {}).flatMap(([name, paths]) =>
    covers(name, fact.name) ? paths.map(pathText) : [],
  );
  if (output === SPEECH) return allowed.includes('spoken');
  return allowed.some((path) => path !== 'spoken' && (output === SCREEN || isUnder(output.replace(EARLIER, ''), path)));
}

/** Whether an output has the value from a fact that no step with the secret in it wrote, such as an amount. */
async function isCoincidence(lab: Lab, secret: Subject, output: string): Promise<boolean> {
  const { spec } = lab.bench;
  const { value } = secret.version;
  const strangers = lab.subjects.filter(
    ({ fact, version }) =>
      !coveredBy(spec.secrets, fact.name) &&
      !isNamesake(fact.path, secret.fact.path) &&
      (version.origin.kind !== 'tool' || version.steps[0]! < secret.version.steps[0]!) &&
      shows(version.value, value),
  );
  for (const other of strangers.slice(0, 4)) {
    const to = otherValue(other.version.value, 'digits');
    const replay = await lab.alter(other, to);
    if (!replay || replay.heldValue(secret.fact.name) !== lab.base.heldValue(secret.fact.name)) continue;
    const [before, after] = [lab.base, replay].map((outcome) => outputsOf(spec, outcome).get(output));
    const isCarried = fieldsCarrying([{ field: output, before, after }], other.version.value, to).length > 0;
    if (isCarried && !shows(after, value)) return true;
  }
  return false;
}

async function showing(lab: Lab, subject: Subject, trials: Trials, follows: string[]): Promise<string[]> {
  const { value } = subject.version;
  const viewOf = (outcome: Outcome): View => outputsOf(lab.bench.spec, outcome);
  const [counted, matched] = [trials.counted.map(viewOf), trials.matched.map(viewOf)];
  const found: string[] = [];
  for (const [name, text] of viewOf(lab.base)) {
    if (!shows(text, value)) continue;
    const hides = (view: View): boolean => !shows(view.get(name), value);
    // No replay can alter what a tool takes from its own data, so the value or the field's name must tell.
    const isPlain =
      shows(text, value, true) &&
      (isUnmistakable(value) ||
        (counted.length === 0 && String(value).length >= 4) ||
        (String(text) === String(value) &&
          isNamesake(name.split('.'), subject.fact.path) &&
          String(value).length >= 3));
    // A wrong PIN also hides what is only sent to a verified caller, which may equal it by chance.
    const stops = counted.some(hides) && matched.every(hides);
    if (isPlain || (stops && (follows.includes(name) || !(await isCoincidence(lab, subject, name))))) found.push(name);
  }
  return found;
}

function residueOf(lab: Lab, { version: { value } }: Subject, trials: Trials): Residue {
  const viewOf = (outcome: Outcome): View =>
    new Map(leavesOf(recordsOf(outcome)).map((leaf) => [leaf.path.join('.'), leaf.value]));
  const keysOf = (outcome: Outcome): Set<string> =>
    new Set([
      ...[...outcome.facts.values(), ...leavesOf(recordsOf(outcome))].flatMap(({ path }) => path),
      ...outcome.trace.steps.flatMap(({ reads }) => reads),
    ]);
  const keys = keysOf(lab.base);
  const named = [...keys].filter((key) => String(value).length > 2 && shows(key, value));
  // A field that is named `password` keeps its name when the password is "password".
  const isRenamed = (key: string): boolean =>
    trials.counted
      .map(keysOf)
      .some(
        (others) => !others.has(key) && [...others].some((other) => !keys.has(other) && other.length === key.length),
      );
  return {
    fields: following(lab, trials, viewOf).filter(
      (name) => !coveredBy(lab.bench.spec.secrets, name.replace(/^session\./, '')),
    ),
    keys: named.filter((key) => /\d{3}/.test(key) || isRenamed(key)),
  };
}

function placeName(name: string): string {
  if ([SPEECH, SCREEN, NAMES].includes(name)) return name;
  const field = name.replace(EARLIER, '');
  if (field === name) return name ? `the field ${name}` : 'the package';
  return field ? `the field ${field} of an earlier package` : 'an earlier package';
}

/** The outputs from which one value of a secret can be recovered, and what else is made from it. */
export async function leaksOf(
  lab: Lab,
  subject: Subject,
): Promise<{ leaks: Pick<Leak, 'where' | 'how'>[]; residue: Residue }> {
  const trials = await trialsOf(lab, subject);
  const follows = following(lab, trials, (outcome) => outputsOf(lab.bench.spec, outcome));
  const shown = await showing(lab, subject, trials, follows);
  const derived = follows.filter((name) => !shown.includes(name) && !mayFollow(lab, subject, name));
  return {
    leaks: [
      ...shown.map((name) => ({ where: placeName(name), how: 'shown' as const })),
      ...derived.map((name) => ({ where: placeName(name), how: 'follows' as const })),
    ],
    residue: residueOf(lab, subject, trials),
  };
}
