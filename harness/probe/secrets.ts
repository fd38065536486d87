import { unique } from '../json/lists.js';
import { valueAt } from '../json/path.js';
import { shows } from '../match/shows.js';
import type { Leak, PathEvidence, Taint } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { argumentName, coveredBy, covers } from '../notation/fact-name.js';
import { toolReturning } from '../notation/results.js';
import { withArgument, type Subject } from './alter.js';
import { whereIs } from './audience.js';
import { isUnmistakable } from './copies.js';
import { leaksOf } from './leaks.js';
import { outputsOf, sourceOf } from './outputs.js';
import { speaksOf } from './own-words.js';
import type { Replayer } from './replayer.js';
import { trialsOf, type Trials } from './secret-trials.js';
import { givesAway, secretValues } from './secret-values.js';
import { taintOf } from './taint.js';

function subjectsOf(replayer: Replayer, secret: string): Subject[] {
  return replayer.subjects.filter(
    ({ fact, version }) => covers(secret, fact.name) && typeof version.value !== 'boolean',
  );
}

/** The shortest name of a fact that an entry of `secrets` covers: `card` for `card.number`, `otp_sms` for `otp_*`. */
function nameUnder(secret: string, { fact }: Subject): string {
  const names = fact.path
    .map((_, at) => fact.path.slice(0, at + 1))
    .map((path) => (fact.tool ? argumentName(fact.tool, path) : path.join('.')));
  return names.find((name) => covers(secret, name)) ?? fact.name;
}

/** One value of a secret, and its replays. */
interface Tried {
  secret: string;
  subject: Subject;
  trials: Trials;
}

function tryEach(replayer: Replayer): Promise<Tried[]> {
  return Promise.all(
    replayer.context.spec.secrets.flatMap((secret) =>
      subjectsOf(replayer, secret).map(async (subject) => ({
        secret: nameUnder(secret, subject),
        subject,
        trials: await trialsOf(replayer, subject),
      })),
    ),
  );
}

async function leaksIn(replayer: Replayer, tried: Tried[]): Promise<Leak[]> {
  const found = await Promise.all(tried.map(({ subject, trials }) => leaksOf(replayer, subject, trials)));
  const outage = replayer.request.outage?.entry;
  return found.flatMap((leaks, at) => leaks.map((leak) => ({ ...leak, secret: tried[at]!.secret, outage })));
}

function taintIn(replayer: Replayer, tried: Tried[]): Taint {
  const found = tried.map(({ subject, trials }) => taintOf(replayer, subject, trials));
  return {
    fields: unique(found.flatMap(({ fields }) => fields)),
    words: unique(found.flatMap(({ words }) => words)),
    keys: unique(found.flatMap(({ keys }) => keys)),
  };
}

/** Error handlers often dump state, so the path is probed again with each request, call and table failing. */
async function leaksInOutages(replayer: Replayer): Promise<Leak[]> {
  const fallible = replayer.base.trace.ledger.filter(
    ({ kind, row, late }) => (kind === 'request' || kind === 'call' || row) && !late,
  );
  const entries = new Map(fallible.map(({ entry, kind }) => [entry!, kind]));
  const leaks: Leak[] = [];
  for (const [entry, kind] of replayer.context.spec.secrets.length > 0 ? entries : []) {
    for (const how of kind === 'request' ? (['status', 'throw'] as const) : (['throw'] as const)) {
      const outcome = await replayer.run({ ...replayer.request, outage: { entry, how } });
      if (outcome.trace.failure) continue;
      const failing = replayer.of(outcome);
      const tried = await tryEach(failing);
      // A control run can only clear a suspect, so it is not made until there is one.
      if ((await leaksIn(failing, tried)).length === 0) continue;
      await failing.runControl();
      leaks.push(...(await leaksIn(failing, tried)));
    }
  }
  return leaks;
}

/** The handoff's free-text arguments through which a secret arrives if the model writes it there. */
async function freeTextLeaksOf(replayer: Replayer): Promise<PathEvidence['freeTextLeaks']> {
  const at = replayer.base.trace.handoffStep!;
  const step = replayer.request.steps[at];
  const freeTextLeaks: PathEvidence['freeTextLeaks'] = [];
  if (!step || !('tool' in step) || !replayer.base.delivered) return freeTextLeaks;
  for (const secret of replayer.context.spec.secrets) {
    const value = subjectsOf(replayer, secret).at(-1)?.version.value;
    for (const path of value === undefined ? [] : replayer.freeTextPaths) {
      const argument = argumentName(step.tool, path);
      if (coveredBy(replayer.context.spec.secrets, argument)) continue;
      const text = `${valueAt(replayer.base.trace.steps[at]!.args ?? step.args, path) ?? 'It is'} ${value}`;
      const replay = await replayer.replay({
        ...replayer.request,
        steps: replayer.request.steps.with(at, withArgument(step, path, text)),
      });
      if (replay && replayer.moves(replay).some((move) => shows(move.after, value!)))
        freeTextLeaks.push({ secret, argument });
    }
  }
  return freeTextLeaks;
}

/** The fields that give away what is a secret on another written journey. No replay of this one can alter that. */
export function secretsOfOthers(replayer: Replayer): Leak[] {
  const { base, context } = replayer;
  const own = secretValues(context.spec, base);
  return context.written.flatMap((other) =>
    context.spec.secrets.flatMap((secret) =>
      subjectsOf(replayer.of(other), secret)
        .filter(({ version }) => !own.includes(version.value))
        .flatMap((subject) => {
          const { value } = subject.version;
          const isIn = (text: Scalar): boolean =>
            isUnmistakable(value) ? givesAway(value)(text) : speaksOf(String(text), subject);
          return [...outputsOf(base)]
            .filter(
              ([output, text]) =>
                (base.fields.has(output) || sourceOf(base, output)?.effect.desk === 'outlet') && isIn(text),
            )
            .map(([output]): Leak => ({
              ...{ secret: nameUnder(secret, subject), output, to: 'desk', how: 'shown' },
              ...whereIs(replayer, output, value),
            }));
        }),
    ),
  );
}

/** What replays show of a path's secrets. Its `leaks` have the exposures among them. */
export type SecretEvidence = Pick<PathEvidence, 'leaks' | 'freeTextLeaks' | 'taint'>;

/** `isAsItRan` gives only the leaks of the path as it ran: not with a backend failing, nor with a secret in its free text. */
export async function probeSecrets(replayer: Replayer, isAsItRan = false): Promise<SecretEvidence> {
  if (isAsItRan) return { leaks: await leaksIn(replayer, await tryEach(replayer)), freeTextLeaks: [] };
  const [tried, inOutages, freeTextLeaks] = await Promise.all([
    tryEach(replayer),
    leaksInOutages(replayer),
    freeTextLeaksOf(replayer),
  ]);
  return { leaks: [...(await leaksIn(replayer, tried)), ...inOutages], freeTextLeaks, taint: taintIn(replayer, tried) };
}

/** Which secrets a path has. It takes no replay to tell. */
export function secretsIn(replayer: Replayer): Pick<PathEvidence, 'secretsSeen' | 'secretKeys'> {
  const { secrets } = replayer.context.spec;
  const heldKeys = (secret: string): Subject[] =>
    subjectsOf(replayer, secret).filter(({ fact }) => !fact.tool && !toolReturning(fact.name) && fact.held.length > 0);
  return {
    secretsSeen: secrets.filter((secret) => replayer.subjects.some(({ fact }) => covers(secret, fact.name))),
    secretKeys: unique(secrets.flatMap((secret) => heldKeys(secret).map((subject) => nameUnder(secret, subject)))),
  };
}
