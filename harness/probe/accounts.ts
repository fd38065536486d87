import { asideOf } from '../guess/effect.js';
import { likeness } from '../guess/likely.js';
import { unique } from '../json/lists.js';
import { same } from '../json/values.js';
import { plainText } from '../match/shows.js';
import type { Account } from '../model/evidence.js';
import { isAtOutlet } from '../notation/effects.js';
import { coveredBy } from '../notation/fact-name.js';
import type { Subject } from './alter.js';
import type { Fact } from './facts.js';
import { arrives, fieldsOfAll } from './follow.js';
import { followAll } from './follow-all.js';
import { isMadeFromArgument } from './made-from.js';
import { mayBeOnRecord, openEndFor } from './open-ends.js';
import type { Outcome } from './outcome.js';
import type { Replayer } from './replayer.js';
import { swallowedBy } from './stubs.js';

/** A shorter value may equal another by chance. */
const DISTINCTIVE = 4;
/**
 * A value may be in every row of a table. Comparing all those copies would be quadratic, so only this many are kept.
 */
const MOST_ALIKE = 24;

/**
 * Groups subjects by value. A large group keeps only `MOST_ALIKE` of those with the same `standing`, step and origin.
 */
function groupByValue(subjects: Subject[], standing: (fact: Fact) => string): Map<string, Subject[]> {
  const groups = new Map<string, Subject[]>();
  const counts = new Map<string, number>();
  for (const subject of subjects) {
    const { value, steps, origin } = subject.version;
    if (typeof value === 'boolean') continue;
    const text = plainText(value);
    const group = groups.get(text) ?? [];
    groups.set(text, group);
    if (group.length >= MOST_ALIKE) {
      const kind = `${standing(subject.fact)} ${steps} ${origin.kind} ${text}`;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      if (counts.get(kind)! > MOST_ALIKE) continue;
    }
    group.push(subject);
  }
  return groups;
}

/** An argument and the key that it is saved to are one fact, and so are two keys with one distinctive value. */
function copiesOf(all: Map<string, Subject[]>, { fact, version }: Subject): Subject[] {
  const text = plainText(version.value);
  return (all.get(text) ?? []).filter(
    (other) =>
      other.fact !== fact &&
      (text.length >= DISTINCTIVE ||
        (other.fact.tool !== fact.tool && other.version.steps.some((step) => version.steps.includes(step)))),
  );
}

const historyOf = (outcome: Outcome, fact: Fact): unknown[] =>
  outcome.facts.get(fact.name)?.versions.map(({ value }) => value) ?? [];

/** The addresses that the package is sent to, which may name a queue or a ticket. */
const deskOf = ({ requests }: Outcome): string => String(requests.filter(isAtOutlet).map(({ target }) => target));

/** Whether the transfer's own argument changes nothing that it saves or sends, and nothing like it is sent in its place. */
async function isDropped(replayer: Replayer, subject: Subject, carried: Fact[]): Promise<boolean> {
  const { fact, version } = subject;
  if (!fact.tool || !version.steps.includes(replayer.base.trace.handoffStep!)) return false;
  if (carried.some((other) => !other.tool && likeness(other.path.at(-1)!, fact.path.at(-1)!) >= 1)) return false;
  const doneIn = ({ trace }: Outcome): unknown[] => [
    trace.steps.map(({ writes }) => writes),
    trace.ledger.flatMap((effect) =>
      effect.kind === 'result' || ['log', 'speech', 'model'].includes(asideOf(effect)!)
        ? []
        : [effect.target, effect.payload, effect.headers],
    ),
  ];
  const replays = await Promise.all(replayer.candidates(subject).map((to) => replayer.alter(subject, to)));
  return replays.every((replay) => !replay || same(doneIn(replay), doneIn(replayer.control)));
}

/** Whether a value that the package does not show decides one that is accounted for. */
async function selects(
  replayer: Replayer,
  subject: Subject,
  accounted: Set<Fact>,
  carrying: Set<string>,
): Promise<Account['fate']> {
  const keys = [...replayer.base.facts.values()].filter((fact) => !fact.tool && fact !== subject.fact);
  let isAccepted = false;
  const writtenWith = keys.filter((fact) =>
    fact.versions.some(({ steps }) => subject.version.steps.includes(steps[0]!)),
  );
  let dependants = writtenWith;
  for (const to of replayer.candidates(subject)) {
    const replay = await replayer.alter(subject, to);
    if (!replay) continue;
    const changed = keys.filter((fact) => !same(historyOf(replayer.base, fact), historyOf(replay, fact)));
    const gone = changed.filter((fact) => historyOf(replay, fact).length < fact.versions.length);
    const stub = swallowedBy(replayer, replay);
    // The altered value went to a stub. If it changed the URL, it is a lookup's key and selects a record. If it changed
    // only the body, that may be the only copy of what the customer said, so its fate is unknown.
    if (stub) return replayer.base.requests.some(({ target }) => target === stub.target) ? 'unknown' : 'selects';
    // If the call still wrote all its keys and an accounted one changed, the value selects that one, even if a later
    // call then finds nothing.
    const own = changed.filter((fact) => accounted.has(fact) && writtenWith.includes(fact));
    if (own.length > 0 && own.every((fact) => !gone.includes(fact)) && !gone.some((fact) => writtenWith.includes(fact)))
      return 'selects';
    if (gone.some((fact) => accounted.has(fact))) {
      dependants = changed;
      continue;
    }
    isAccepted = true;
    const movesCarried = replayer.steadyMoves(replay).some((move) => carrying.has(move.field));
    const reroutes = deskOf(replay) !== deskOf(replayer.base);
    if (movesCarried || reroutes || changed.some((fact) => accounted.has(fact))) return 'selects';
  }
  if (isAccepted) return 'unaccounted';
  // The tool rejected every other value, as it would an unknown id. So the value counts as selecting, unless something
  // that depends on it is unaccounted for.
  const isLoose = (fact: Fact): boolean =>
    !accounted.has(fact) &&
    fact.held.some(({ value }) => typeof value !== 'boolean' && value !== subject.version.value);
  return dependants.some(isLoose) ? 'unknown' : 'selects';
}

/** The values that a step brought into the conversation, and that were still held at the handoff. */
export function broughtIn({ facts, trace }: Outcome): Subject[] {
  return [...facts.values()].flatMap((fact) => {
    const [version] = fact.held;
    const isBrought =
      version && version.origin.kind !== 'start' && (fact.tool || version.steps[0]! < trace.handoffStep!);
    return isBrought ? { fact, version } : [];
  });
}

/** What became of each value that a step brought into the conversation. */
export async function accountFor(replayer: Replayer): Promise<Account[]> {
  const { secrets, internal, questions } = replayer.context.spec;
  const declared = [...secrets, ...Object.keys(internal), ...Object.values(questions).map(({ fact }) => fact)];
  const brought = broughtIn(replayer.base);
  const owed = brought.filter(({ fact }) => !coveredBy([...secrets, ...Object.keys(internal)], fact.name));
  const followed = new Map((await followAll(replayer, owed)).map((flow, at) => [owed[at]!.fact, flow]));
  const isCarried = (fact: Fact): boolean => followed.has(fact) && arrives(followed.get(fact)!);
  const carrying = new Set(fieldsOfAll([...followed.values()].filter(arrives)));
  const named = new Set(declared.flatMap((name) => replayer.base.factsUnder(name)));
  const isSettled = (fact: Fact): boolean => isCarried(fact) || named.has(fact);
  const byValue = groupByValue(replayer.subjects, (fact) => `${isCarried(fact)} ${isSettled(fact)}`);
  const accounted = new Set(
    replayer.subjects
      .filter((subject) => [subject, ...copiesOf(byValue, subject)].some(({ fact }) => isSettled(fact)))
      .map(({ fact }) => fact),
  );

  const reported = brought.filter(({ version }) => typeof version.value !== 'boolean');
  const accounts = await Promise.all(
    reported.map(async (subject): Promise<Account> => {
      const group = [subject, ...copiesOf(byValue, subject)];
      const settled = group.some(({ fact }) => isCarried(fact)) ? 'carried' : 'declared';
      return {
        fact: subject.fact.name,
        origin: subject.version.origin,
        fate: accounted.has(subject.fact)
          ? settled
          : followed.get(subject.fact)?.isInert
            ? 'unaccounted'
            : await selects(replayer, subject, accounted, carrying),
        copies: unique(group.slice(1).map(({ fact }) => fact.name)),
        said: group.some(({ version }) => version.origin.kind === 'argument' || version.origin.kind === 'set'),
      };
    }),
  );
  const fates = new Map(accounts.map(({ fact, fate }) => [fact, fate]));
  return Promise.all(
    accounts.map(async (account, at) => {
      if (account.fate !== 'unaccounted') return account;
      const shared = (['selects', 'unknown'] as const).find((fate) =>
        account.copies.some((copy) => fates.get(copy) === fate),
      );
      if (shared) return { ...account, fate: shared };
      const { value } = reported[at]!.version;
      if (mayBeOnRecord(replayer, reported[at]!)) return { ...account, fate: 'declared' };
      if (replayer.base.trace.compared?.some((text) => plainText(text) === plainText(value)))
        return { ...account, fate: 'selects' };
      const openEnd = await openEndFor(replayer, reported[at]!.fact.path.join(' '), value);
      if (openEnd) return { ...account, fate: 'unknown', openEnd };
      if (await isDropped(replayer, reported[at]!, [...followed.keys()].filter(isCarried)))
        return { ...account, isDropped: true };
      return { ...account, said: account.said || (await isMadeFromArgument(replayer, reported[at]!)) };
    }),
  );
}
