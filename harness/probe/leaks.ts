import type { Leak } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { covers } from '../value/fact-name.js';
import { same } from '../value/json.js';
import { isUnder, pathText } from '../value/path.js';
import { shows } from '../value/shows.js';
import { unique } from '../value/text.js';
import { altered, withReplies, type Subject } from './alter.js';
import { movesBetween, type Lab } from './lab.js';
import { otherValue } from './other-value.js';
import type { Outcome } from './outcome.js';

const SPEECH = 'what is spoken';
const SCREEN = 'the screen';
const NAMES = "the package's field names";
/** A value this long does not turn up by chance. */
const UNMISTAKABLE = 8;

/** All that the desk sees and the customer hears. */
function outputsOf({ fields, trace }: Outcome): Map<string, Scalar> {
  const spoken = [...trace.steps.flatMap((step) => step.spoken), ...Object.values(trace.wording).flat()];
  return new Map([
    ...fields,
    [NAMES, [...fields.keys()].join(' ')],
    [SCREEN, trace.screen ?? ''],
    [SPEECH, spoken.join('\n')],
  ]);
}

function mayFollow(lab: Lab, { fact }: Subject, output: string): boolean {
  const allowed = Object.entries(lab.bench.spec.reveals ?? {}).flatMap(([name, paths]) =>
    covers(name, fact.name) ? paths.map(pathText) : [],
  );
  if (output === SPEECH) return allowed.includes('spoken');
  return allowed.some((path) => path !== 'spoken' && (output === SCREEN || isUnder(output, path)));
}

/** The facts with the secret's value that are the secret, and not equal to it by chance. */
async function storedCopies(lab: Lab, secret: Subject): Promise<Subject[]> {
  const { value, steps } = secret.version;
  const behaviourAt = ({ trace }: Outcome, step: number): unknown => [
    trace.steps[step]?.result,
    trace.steps[step]?.writes,
  ];
  const changes = async (subject: Subject, step: number): Promise<boolean> => {
    const replay = await lab.run(altered(lab.request, subject, otherValue(subject.version.value, 'all')));
    return (
      step >= 0 && step !== lab.base.trace.handoffStep && !same(behaviourAt(replay, step), behaviourAt(lab.base, step))
    );
  };
  const copies: Subject[] = [];
  for (const other of lab.subjects.filter(
    ({ version }) => version !== secret.version && String(version.value) === String(value),
  )) {
    const isCompared = secret.fact.tool
      ? await changes(other, steps[0]!)
      : other.fact.tool && (await changes(secret, other.version.steps[0]!));
    const isWrittenWithIt = other.version.steps[0] === steps[0] && steps[0]! >= 0;
    if (isCompared || isWrittenWithIt || String(value).length >= UNMISTAKABLE) copies.push(other);
  }
  return copies;
}

/** The outputs that differ in every one of the replays. */
function varying(replays: (Outcome | undefined)[]): string[] {
  if (!replays.every((replay) => replay !== undefined)) return [];
  const outputs = replays.map(outputsOf);
  const names = unique(outputs.flatMap((output) => [...output.keys()]));
  return names.filter((name) => unique(outputs.map((output) => output.get(name))).length === outputs.length);
}

/** The outputs from which one value of a secret can be recovered. */
export async function leaksOf(lab: Lab, subject: Subject): Promise<Pick<Leak, 'where' | 'how'>[]> {
  const { value, origin } = subject.version;
  const copies = await storedCopies(lab, subject);
  const together = (reach: 'all' | 'digits', by: number): Promise<Outcome | undefined> => {
    const start = withReplies(lab.request, value, otherValue(value, reach, by));
    return lab.replay(
      [subject, ...copies].reduce(
        (request, copy) => altered(request, copy, otherValue(copy.version.value, reach, by)),
        start,
      ),
    );
  };
  const reaches = (['all', 'digits'] as const).filter((reach) => otherValue(value, reach) !== value);
  const alone = await Promise.all(
    reaches.map((reach) => Promise.all([1, 2, 3].map((by) => lab.alter(subject, otherValue(value, reach, by))))),
  );
  const joint = await Promise.all(reaches.map((reach) => Promise.all([1, 2].map((by) => together(reach, by)))));
  const redrawn = origin.kind === 'tool' ? await lab.replay({ ...lab.request, seed: 1 }) : undefined;
  const isRedrawn = redrawn?.facts.get(subject.fact.name)?.versions.every((version) => version.value !== value);
  const counted = [...alone.flat(), ...joint.flat(), isRedrawn ? redrawn : undefined].filter(
    (replay) => replay !== undefined,
  );

  const outputs = outputsOf(lab.base);
  const { length } = String(value);
  // With no replay to tell, or a value that a tool took from its own data, being there in full is enough.
  const isEnough = (counted.length === 0 && length >= 4) || (origin.kind === 'tool' && length >= UNMISTAKABLE);
  const shown = [...outputs]
    .filter(
      ([name, text]) =>
        shows(text, value) &&
        (counted.some((replay) => !shows(outputsOf(replay).get(name), value)) ||
          (isEnough && shows(text, value, true))),
    )
    .map(([name]) => name);
  const noise = movesBetween(outputs, outputsOf(lab.twin)).map((move) => move.field);
  const following = [...alone.flatMap(varying), ...joint.flatMap((replays) => varying([lab.base, ...replays]))].filter(
    (name) => !shown.includes(name) && !noise.includes(name) && !mayFollow(lab, subject, name),
  );
  const place = (name: string): string =>
    [SPEECH, SCREEN, NAMES].includes(name) ? name : name ? `the field ${name}` : 'the package';
  return [
    ...shown.map((name) => ({ where: place(name), how: 'shown' as const })),
    ...unique(following).map((name) => ({ where: place(name), how: 'follows' as const })),
  ];
}
