import { unique } from '../../json/lists.js';
import type { Redactor } from '../../match/redact.js';
import type { CallStep } from '../../model/contract.js';
import { CannotCheck } from '../../model/error.js';
import type { PathEvidence, Variation } from '../../model/evidence.js';
import type { AgentInfo } from '../../model/run.js';
import { isForReceiver } from '../../notation/handoff.js';
import type { Outcome } from '../../probe/outcome.js';
import { quotedFailure } from '../../probe/quoted-failure.js';
import { Replayer, type ProbeContext } from '../../probe/replayer.js';
import { isSecretTo, replayOf, storyOf } from '../story.js';
import { identityOf, sharedIn, sharing } from './other-customer.js';
import { racedQuestions, races } from './races.js';
import { lengthening, marking } from './texts.js';
import { overlapping, type Varied } from './trial.js';

/** The journeys that get a second customer and a long conversation. The fullest come first. */
const MOST_JOURNEYS = 3;
/** How the APIs of models are told to give one call in a reply. */
const ONE_CALL_AT_A_TIME = /(parallel_?tool_?calls\W{1,4}false|disable_?parallel_?tool_?use\W{1,4}true)/i;

interface VaryInput {
  context: ProbeContext;
  agent: AgentInfo;
  paths: PathEvidence[];
  written: Outcome[];
  redactor: Redactor;
  sources: string[];
}

/** Plays what a journey itself says happens at once. */
async function asWritten(
  { context: { spec }, agent, written, sources }: VaryInput,
  varied: Varied,
): Promise<Variation[]> {
  const { base, request } = varied.replayer;
  const { journey } = varied.path;
  const { together = [], other } = request.overlap ?? {};
  const stop = (cause: string): CannotCheck =>
    new CannotCheck('overlap-failed', `${spec.file}: journeys.${journey}: ${cause}`);
  const play = async (overlap: typeof request.overlap, what: string): Promise<Outcome> => {
    const run = await overlapping(varied, { ...request, overlap }, identityOf(varied));
    const failure = run.trace.failure ?? run.trace.othersFailure;
    if (!failure) return run;
    const { tool = 'a step' } = Object(
      (run.trace.failure ? request.steps : other!.steps)[failure.step ?? -1],
    ) as Partial<CallStep>;
    throw stop(`${what}, ${tool} ${quotedFailure(spec, failure, { outcomes: [...written, run], sources })}`);
  };
  const found: Variation[] = [];
  if (together.length > 0 && !agent.callsInTurn) {
    const calls = request.steps.filter((_, at) => together.includes(at) || together.includes(at + 1)) as CallStep[];
    const tools = unique(calls.map(({ tool }) => tool));
    const raced = racedQuestions(varied, base, await play({ together }, 'with the calls made at once'));
    found.push(...raced.map((question): Variation => ({ kind: 'raced', journey, question, tools })));
  }
  if (!other || spec.agent.ownProcess) return found;
  if (agent.takesOneCustomer || isForReceiver(spec))
    throw stop('a run of this agent cannot hold a second conversation. Take out the otherCustomer step.');
  const shared = await sharedIn(
    varied,
    { ...request, overlap: { other } },
    await play({ other }, 'with the other customer'),
  );
  return shared ? [...found, shared] : found;
}

/** The faults that the written journeys show when they go as real conversations do. Without `explores`, only as they say. */
export async function vary(input: VaryInput, explores: boolean): Promise<Variation[]> {
  const { context, agent, paths, written, redactor, sources } = input;
  const { spec } = context;
  const show: Varied['show'] = (script) => {
    const steps = script.steps.map((step) => ('customer' in step ? redactor.json(step) : step));
    const replay = replayOf(spec, { ...script, steps }, isSecretTo(spec, redactor));
    return { replay, story: storyOf(replay) };
  };
  const all = written.flatMap((outcome, at) =>
    outcome.delivered ? { replayer: new Replayer(context, outcome), path: paths[at]!, show } : [],
  );
  const sound = explores ? all.filter(({ replayer }) => replayer.base.refusals.length === 0) : [];
  const toolsOf = ({ path }: Varied): string => String(unique(path.steps.map((step) => Object(step).tool)).sort());
  const fullest = sound
    .toSorted((a, b) => b.path.steps.length - a.path.steps.length)
    .filter((varied, at, list) => list.findIndex((other) => toolsOf(other) === toolsOf(varied)) === at)
    .slice(0, MOST_JOURNEYS);
  const mayRace =
    !agent.callsInTurn && !isForReceiver(spec) && !sources.some((source) => ONE_CALL_AT_A_TIME.test(source));
  const mayShare = !agent.takesOneCustomer && !spec.agent.ownProcess && !isForReceiver(spec);
  const [raced, marked] = [new Set<string>(), new Set<string>()];
  const found = await Promise.all([
    ...all.map((varied) => asWritten(input, varied)),
    ...(mayRace ? sound.map((varied) => races(varied, raced)) : []),
    ...sound.map((varied) => marking(varied, marked)),
    ...(mayShare ? fullest.map(sharing) : []),
    ...fullest.map(lengthening),
  ]);
  return found.flat();
}
