import { frameworkOf } from '../../../frameworks/index.js';
import { readsAsFailure, stateOfTransfer } from '../../../guess/outcome.js';
import { unique } from '../../../json/lists.js';
import { isObject, leavesOf, mapLeaves } from '../../../json/values.js';
import { shows } from '../../../match/shows.js';
import type { Spec, Step } from '../../../model/contract.js';
import { CannotCheck } from '../../../model/error.js';
import type { Json, JsonObject, Scalar } from '../../../model/json.js';
import type { Conversation } from '../../../model/log.js';
import type { CheckError, Report } from '../../../model/report.js';
import { argumentName } from '../../../notation/fact-name.js';
import { count } from '../../../text/messages.js';
import { feed } from '../feed.js';
import { isNamed } from './name.js';
import { projectOf, type Project } from './project.js';
import { Replacer, type Argument } from './replacer.js';
import { fits, schemaAt } from './schema.js';
import { packageCollector } from '../packages.js';
import { parsedResult } from '../tool-result.js';

/** A shorter value may be in a result by chance. */
const SHORTEST_RETURNED = 4;

interface Call {
  tool: string;
  args: JsonObject;
  result?: Json;
  hasFailed: boolean;
}

type Turn = Call | { customer: string };

/** `name#2` is the second of several conversations with one name. */
async function find(
  spec: Spec,
  wanted: string,
  paths: readonly string[],
  cwd: string,
  errors: CheckError[],
): Promise<Conversation> {
  const [, name = wanted, nth] = /^(.+)#(\d+)$/.exec(wanted) ?? [];
  let [found, matches]: [Conversation | undefined, number] = [undefined, 0];
  const conversation = (one: Conversation): void => {
    if (one.id === wanted) [found, matches] = [one, matches + 1];
    else if (isNamed(one, name, spec) && ++matches === Number(nth ?? 1)) found = one;
  };
  await feed(spec, [{ ...packageCollector(spec), conversation }], paths, cwd, errors);
  const where = paths.join(', ');
  if (matches > 1 && nth === undefined)
    throw new CannotCheck(
      'usage',
      `${matches} conversations in ${where} are named ${name}. Pick one with --journey '${name}#1' to '${name}#${matches}'.`,
    );
  if (!found)
    throw new CannotCheck('usage', `No conversation in ${where} is named ${wanted}. Give its id, or its file:line.`);
  return found;
}

/** The customer's words and the calls that a journey can make, still with their real values. */
function turnsOf({ events, unanswered = [] }: Conversation, spec: Spec, project: Project, notes: string[]): Turn[] {
  const confirmsItself = frameworkOf(spec).fields?.includes('confirm');
  const all = [
    ...events,
    ...unanswered.map((call) => ({ ...call, kind: 'result' as const, result: null, isError: undefined })),
  ];
  return all.flatMap((event): Turn | [] => {
    if (event.kind !== 'result') return event.kind === 'customer' ? { customer: event.text } : [];
    const [args, result] = [parsedResult(event.args || {}), parsedResult(event.result)];
    // The journey's one step asks for the confirmation and gets it.
    if (confirmsItself && stateOfTransfer(result).isWaiting) return [];
    const tool = project.toolNamed(event.tool);
    const isRefused = event.isError && !fits(tool?.schema, args);
    if (tool && isObject(args) && !isRefused)
      return { tool: tool.name, args, result, hasFailed: Boolean(event.isError) || readsAsFailure(result) };
    notes.push(
      `Left out: ${event.tool}, ${tool ? 'whose arguments were not valid' : 'which is no tool of this agent'}.`,
    );
    return [];
  });
}

/** Where an earlier tool returned a value that nobody had given before. A journey takes it from there again. */
function sourceOf(value: Scalar, before: Turn[]): JsonObject | undefined {
  if (typeof value === 'boolean' || String(value).length < SHORTEST_RETURNED) return undefined;
  const holds = (part: Json | undefined): string[] | undefined =>
    leavesOf(part).find((leaf) => leaf.value === value)?.path;
  const first = before.find((turn) =>
    'customer' in turn ? shows(turn.customer, value) : holds([turn.args, turn.result ?? null]),
  );
  if (!first || 'customer' in first || holds(first.args)) return undefined;
  const latest = before.findLast((turn): turn is Call => 'tool' in turn && turn.tool === first.tool)!;
  const path = holds(latest.result);
  // A key in the path may itself be a customer's.
  const isPlain = path?.length && path.every((key) => /^(\d{1,2}|[a-z][a-zA-Z_]*\d?)$/.test(key));
  return isPlain ? { $from: first.tool, path: path.join('.') } : undefined;
}

/** A journey that does what a saved conversation did, with nothing in it that the project does not hold or was not made up. */
export async function draftJourney(
  spec: Spec,
  name: string,
  paths: readonly string[],
  cwd: string,
  errors: CheckError[],
): Promise<Report['journey']> {
  const conversation = await find(spec, name, paths, cwd, errors);
  if (conversation.unread) return undefined;
  const notes =
    errors.splice(0).length > 0 ? ['Some of the input was not read. Audit it without --journey to see what.'] : [];
  const project = await projectOf(spec, cwd, notes);
  const turns = turnsOf(conversation, spec, project, notes);
  const calls = turns.filter((turn) => 'tool' in turn);
  if (calls.length === 0)
    throw new CannotCheck(
      'nothing-checked',
      [`Conversation ${name} calls no tool of this agent, so it makes no journey.`, ...unique(notes)].join(' '),
    );

  const given = calls.flatMap(({ tool, args, hasFailed }) =>
    leavesOf(args).map((leaf): Argument => ({
      ...leaf,
      tool,
      hasFailed,
      schema: schemaAt(project.toolNamed(tool)?.schema, leaf.path),
    })),
  );
  const replacer = new Replacer(project, given, conversation);
  const steps = turns.map((turn, at): Step => {
    if ('customer' in turn) return { customer: replacer.text(turn.customer) };
    const values = mapLeaves(turn.args, (value) =>
      replacer.keeps(value) ? value : (sourceOf(value, turns.slice(0, at)) ?? replacer.value(value)),
    );
    const args = replacer.keys(values) as JsonObject;
    return { tool: turn.tool, ...(Object.keys(args).length > 0 && { args }) };
  });
  const shown = new Set(leavesOf(steps as Json).map(({ value }) => value));
  const unknown = replacer.unlikeSamples
    .filter(({ value }) => shown.has(replacer.value(value)))
    .map(({ tool, path }) => argumentName(tool, path));
  if (unknown.length > 0)
    notes.push(`If the agent looks these up, give them values from its test data: ${unique(unknown).join(', ')}.`);
  if (spec.modelSets.length > 0)
    notes.push('What the model wrote to the session is not drafted. Add it as `set` steps.');
  const failures = calls.filter(({ hasFailed }) => hasFailed);
  if (failures.length > 0) {
    const tools = unique(failures.map(({ tool }) => tool)).join(', ');
    notes.push(
      `${count(failures.length, 'call')} failed in the log (${tools}). If a backend was the cause, give the journey a \`backend\`.`,
    );
  }
  return { steps, notes: unique(notes) };
}
