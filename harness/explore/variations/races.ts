// Makes the calls of one turn at once, as a model does when it puts several in one reply.
import { groupBy, unique } from '../../json/lists.js';
import { leavesOf, unwrap } from '../../json/values.js';
import { shows, tokensOf } from '../../match/shows.js';
import type { CallStep, Script, WrittenStep } from '../../model/contract.js';
import type { Variation, Verdict } from '../../model/evidence.js';
import { takenFromResults } from '../../notation/results.js';
import { withoutIndexes } from '../../probe/list-indexes.js';
import type { Outcome } from '../../probe/outcome.js';
import { movesBetween, type Replayer } from '../../probe/replayer.js';
import { heldParts } from '../../probe/verdict.js';
import { inTurn, overlapping, scriptOf, shortened, type Varied } from './trial.js';

type Group = [from: number, to: number];

/** Up to this many groups of a journey are each tried alone. */
const FEW_GROUPS = 24;

/** Whether an answer that arrives when the calls take turns is missing when they do not. */
function isLost(replayer: Replayer, { id, fields }: Verdict, atOnce: Outcome): boolean {
  const usual = replayer.base;
  const parts = heldParts(replayer, replayer.context.spec.questions[id]!).flat();
  const values = parts.map(({ version }) => version.value).filter((value) => typeof value !== 'boolean');
  const shown = values.filter((value) => usual.shows(value));
  if (shown.length > 0) return shown.some((value) => !atOnce.shows(value));
  // It arrives as a label, which may have another place in a list.
  const carriers = fields.map(withoutIndexes);
  const wordsIn = (run: Outcome): string[] =>
    [...run.fields].flatMap(([field, text]) =>
      carriers.includes(withoutIndexes(field)) ? tokensOf(String(text)) : [],
    );
  const left = new Set(wordsIn(atOnce));
  return parts.length > 0 && wordsIn(usual).some((word) => !left.has(word));
}

export function racedQuestions(varied: Varied, usual: Outcome, atOnce: Outcome): string[] {
  if (movesBetween(usual.fields, atOnce.fields).length === 0) return [];
  const replayer = varied.replayer.of(usual);
  const answered = varied.path.verdicts.filter(({ status }) => status === 'answered');
  return answered.flatMap((verdict) => (isLost(replayer, verdict, atOnce) ? verdict.id : []));
}

/** A call that says that it failed is made again, so only a loss that no result tells of counts. */
async function silentlyRaced(varied: Varied, script: Script): Promise<string[]> {
  const atOnce = script.overlap && (await overlapping(varied, script));
  if (!atOnce?.delivered || atOnce.trace.failure) return [];
  const isWhole = script.steps.length === varied.replayer.request.steps.length;
  const usual = isWhole ? varied.replayer.base : await inTurn(varied, script);
  const told = ({ trace }: Outcome): string =>
    JSON.stringify(trace.steps.slice(0, usual!.trace.handoffStep).map(({ result }) => result)).replace(/\d+/g, '#');
  return usual && told(usual) === told(atOnce) ? racedQuestions(varied, usual, atOnce) : [];
}

/** Whether a model could make these calls without waiting for any of their results. */
function areIndependent({ request, trace }: Outcome, from: number, to: number): boolean {
  const calls = request.steps.slice(from, to);
  return calls.every((call, at) => {
    if (!('tool' in call) || call.confirm !== undefined || takenFromResults(call.args).length > 0) return false;
    const [earlier, given] = [
      trace.steps.slice(from, from + at),
      leavesOf(calls.slice(0, at).map((other) => Object(other).args)),
    ];
    const learnt = earlier
      .flatMap(({ result = null }) => leavesOf(unwrap(result)))
      .filter(({ value }) => typeof value !== 'boolean' && !given.some((leaf) => shows(value, leaf.value)));
    return !leavesOf(call.args).some(
      ({ value }) => String(value).length > 2 && learnt.some((leaf) => shows(leaf.value, value)),
    );
  });
}

/** The runs of steps to try at once, the pairs first. */
function groupsIn(base: Outcome): Group[] {
  const { handoffStep = 0, ledger } = base.trace;
  const pairs = Array.from({ length: handoffStep }, (_, at): Group => [at, at + 2]);
  const triples = pairs.slice(0, -2).map(([at]): Group => [at, at + 3]);
  // A model waits for what a lookup finds before it transfers. It has no reason to wait for a plain save.
  const asksOutside = ledger.some(({ step, entry }) => step === handoffStep - 1 && entry !== undefined);
  return [...pairs.slice(0, asksOutside ? -1 : undefined), ...triples].filter(([from, to]) =>
    areIndependent(base, from, to),
  );
}

/** A journey's steps, with the calls of each of these groups made at once. They are in order, and do not overlap. */
function withTogether({ replayer: { request } }: Varied, groups: Group[]): WrittenStep[] {
  return groups.reduceRight<WrittenStep[]>(
    (steps, [from, to]) => steps.toSpliced(from, to - from, { together: request.steps.slice(from, to) as CallStep[] }),
    request.steps,
  );
}

/** The groups that need a run of their own. In a long journey, one run clears all those that lie end to end. */
async function uncleared(varied: Varied, groups: Group[]): Promise<Group[]> {
  if (groups.length <= FEW_GROUPS) return groups;
  const { base } = varied.replayer;
  const cleared = await Promise.all(
    [...groupBy(groups, ([from, to]) => `${to - from} ${from % (to - from)}`).values()].map(async (some) => {
      const atOnce = await overlapping(varied, scriptOf(varied, withTogether(varied, some)));
      return atOnce.delivered && !atOnce.trace.failure && racedQuestions(varied, base, atOnce).length === 0 ? some : [];
    }),
  );
  const sound = new Set(cleared.flat());
  return groups.filter((group) => !sound.has(group));
}

/** `tried` holds the lists of tools that another journey has already had at once. */
export async function races(varied: Varied, tried: Set<string>): Promise<Variation[]> {
  const { base, request } = varied.replayer;
  const toolsIn = (group: Group): string[] => (request.steps.slice(...group) as CallStep[]).map(({ tool }) => tool);
  const untried = groupsIn(base).filter((group) => tried.size < tried.add(String(toolsIn(group))).size);
  const found = (await uncleared(varied, untried)).map(async (group): Promise<Variation[]> => {
    const [tools, steps] = [toolsIn(group), withTogether(varied, [group])];
    const racedIn = (some: WrittenStep[]): Promise<string[]> => silentlyRaced(varied, scriptOf(varied, some));
    return Promise.all(
      (await racedIn(steps)).map(async (question): Promise<Variation> => {
        const fewest = await shortened(steps, async (fewer) => (await racedIn(fewer)).includes(question));
        const shownBy = varied.show(scriptOf(varied, fewest));
        return { kind: 'raced', journey: varied.path.journey, question, tools: unique(tools), shownBy };
      }),
    );
  });
  return (await Promise.all(found)).flat();
}
