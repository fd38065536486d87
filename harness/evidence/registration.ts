import { readsAsFailure } from '../guess/outcome.js';
import { saysToolIsUnknown } from '../guess/unknown-tool.js';
import { isEmpty, textsIn } from '../json/values.js';
import type { Spec } from '../model/contract.js';
import type { Unregistered } from '../model/evidence.js';
import type { CheckError } from '../model/report.js';
import type { AgentInfo, Runner, Trace } from '../model/run.js';
import { effectsOf } from '../notation/effects.js';
import { coveredBy } from '../notation/fact-name.js';
import { quotedFailure, type Observed } from '../probe/quoted-failure.js';
import { escapeRegExp } from '../text/patterns.js';

const MADE_UP = 'deskcheck_made_up_tool';

/** What the model was told at a step, or what was thrown there. */
function answerAt({ steps, failure }: Trace, step: number): string[] {
  return failure?.step === step ? [failure.message] : textsIn(steps[step]?.result);
}

interface UnknownToolReply {
  answer?: string;
  /** It is a failure, and repeats the name. */
  isRefusal: boolean;
}

function matchesUnknownReply(answer: string[], tool: string, unknownReply: UnknownToolReply): boolean {
  return answer.join(' ') === unknownReply.answer?.replaceAll(MADE_UP, tool);
}

/** The sentence in which a dispatcher says that it has no such tool. The words alone may be a hardware shop's. */
function disowning(answer: string[], tool: string, unknownReply: UnknownToolReply): string | undefined {
  return answer.find(
    (text) => saysToolIsUnknown(text, tool) && (text.includes(tool) || matchesUnknownReply(answer, tool, unknownReply)),
  );
}

const hasRegistry = ({ agent }: Spec): boolean => agent.dispatch !== undefined || agent.tools !== undefined;

function callAlone(spec: Spec, runner: Runner, tool: string): Promise<Trace> {
  const { start, backend } = Object.values(spec.journeys)[0]!;
  return runner.run({ start, backend, steps: [{ tool, force: true }] });
}

/** How the dispatcher answers a name that no agent has. */
async function unknownToolReplyOf(spec: Spec, runner: Runner): Promise<UnknownToolReply> {
  if (!spec.agent.dispatch) return { isRefusal: false };
  const trace = await callAlone(spec, runner, MADE_UP);
  const answer = answerAt(trace, 0).join(' ');
  const isFailure = trace.failure !== undefined || readsAsFailure(trace.steps[0]?.result);
  return { answer, isRefusal: isFailure && answer.includes(MADE_UP) };
}

/** The steps of written journeys that reached no tool. Nothing after one means what it seems to, so it stops the check. */
export async function unreachedSteps(spec: Spec, runner: Runner, observed: Required<Observed>): Promise<CheckError[]> {
  if (!hasRegistry(spec)) return [];
  const calls = observed.outcomes.flatMap(({ request, trace }, at) =>
    trace.steps.flatMap((record, index) => {
      const step = request.steps[index]!;
      const journey = Object.keys(spec.journeys)[at];
      return 'tool' in step
        ? [
            {
              ...step,
              journey,
              index,
              record,
              answer: answerAt(trace, index),
              isSending: effectsOf(trace, 'request', index).length > 0,
            },
          ]
        : [];
    }),
  );
  const unknownReply = await unknownToolReplyOf(spec, runner);
  const errors = calls.flatMap(({ tool, expect, journey, index, record, answer, isSending }) => {
    // In any language, a failure that a made-up name also gets means the same.
    const isRefused =
      unknownReply.isRefusal &&
      matchesUnknownReply(answer, tool, unknownReply) &&
      expect === undefined &&
      isEmpty(record.writes) &&
      !isSending;
    const said = isRefused ? answer.join(' ') : disowning(answer, tool, unknownReply);
    if (said === undefined) return [];
    const message =
      `${spec.file}: journey "${journey}", step ${index + 1}: the model is offered ${tool}, but no tool is registered ` +
      `under that name, so no customer can reach it. The answer was "${quotedFailure(spec, { code: 'tool-unregistered', message: said }, observed)}". Register it as ${tool}, or rename it in the model's list.`;
    return [{ tool, message }];
  });
  return errors
    .filter(({ tool }, at) => errors.findIndex((other) => other.tool === tool) === at)
    .map(({ message }) => ({ code: 'tool-unregistered', message }));
}

/** The agent's loop may carry a tool out itself, before it turns to the dispatcher. */
function isTestedFor(tool: string, sources: string[]): boolean {
  const tests = new RegExp(`(===?|\\bcase) *['"\`]${escapeRegExp(tool)}['"\`]`);
  return sources.some((source) => tests.test(source));
}

/** The tools that the model is offered and no journey calls, where a call with no arguments finds none registered. */
export async function unregisteredTools(
  spec: Spec,
  runner: Runner,
  { tools }: AgentInfo,
  sources: string[],
): Promise<Unregistered[]> {
  if (!hasRegistry(spec)) return [];
  const unknownReply = await unknownToolReplyOf(spec, runner);
  const steps = Object.values(spec.journeys).flatMap((journey) => journey.steps);
  const found: Unregistered[] = [];
  for (const { name: tool } of tools) {
    if (coveredBy(spec.explore?.skip ?? [], tool) || steps.some((step) => 'tool' in step && step.tool === tool))
      continue;
    const answer = disowning(answerAt(await callAlone(spec, runner, tool), 0), tool, unknownReply);
    if (answer !== undefined && !isTestedFor(tool, sources)) found.push({ tool, answer });
  }
  return found;
}
