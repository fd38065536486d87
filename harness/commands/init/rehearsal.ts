import { isMadeUpId, textFor } from '../../guess/client.js';
import { isContactDetail } from '../../guess/identity.js';
import { samplesFor } from '../../guess/samples.js';
import { valueAt, withValue } from '../../json/path.js';
import { isEmpty, leavesOf } from '../../json/values.js';
import type { Script, Step } from '../../model/contract.js';
import type { JsonObject } from '../../model/json.js';
import type { Scan } from '../../model/scan.js';
import { Outcome } from '../../probe/outcome.js';
import { seeded, type Seeding } from './databases.js';
import { withMissingKey } from './reply.js';

const MOST_REPAIRS = 6;

/** Where a draft journey is tried. */
export interface Stage extends Seeding {
  scan: Scan;
  cwd: string;
}

/** The starts that might let a tool run: with an empty object round a key that it writes, or an empty list at one. */
function startsFor(start: JsonObject, keys: string[], message: string): JsonObject[] {
  const missing = keys.filter((key) => valueAt(start, key) === undefined).map((key) => key.split('.'));
  const isList = /'(push|length|map|filter|join|find|some|includes|slice)'|not iterable/.test(message);
  const paths = isList
    ? missing
    : missing.map((path) => path.slice(0, -1)).filter((path) => path.length > 0 && valueAt(start, path) === undefined);
  return paths.map((path) => withValue(start, path, isList ? [] : {}) as JsonObject);
}

/** The ids and details that a tool looked for in the session, and that only the code which calls it could have put there. */
function fromCaller({ spec, scan }: Stage, { trace, request }: Outcome): JsonObject {
  if (spec.agent.dispatch || !spec.agent.signature?.includes('$state')) return {};
  const written = scan.tools.flatMap(({ writes }) => writes.map(({ key }) => key));
  const isUnset = (key: string): boolean =>
    !(key in request.start) && !written.includes(key) && !trace.steps.some(({ writes }) => key in writes);
  const entries = (trace.steps.at(-1)?.reads ?? []).filter(isUnset).flatMap((key) => {
    const id = textFor(key);
    const value = id && isMadeUpId(id) ? id : isContactDetail(key) ? samplesFor(key)?.[0] : undefined;
    return value === undefined ? [] : [[key, value]];
  });
  return Object.fromEntries(entries);
}

/** Runs a draft journey, and adds the rows, the stubs and the empty starting values that its last step turns out to need. */
export async function rehearse(stage: Stage, given: Script, repairs = MOST_REPAIRS): Promise<Outcome> {
  const { runner, scan, cwd } = stage;
  const first = new Outcome(given, await runner.run(given));
  const known = fromCaller(stage, first);
  if (!isEmpty(known) && repairs > 0)
    return rehearse(stage, { ...given, start: { ...given.start, ...known } }, repairs - 1);
  const outcome = await seeded(stage, first);
  const script = outcome.request;
  const { code, message = '', step = -1, at, request: target } = outcome.trace.failure ?? {};
  const failed: Step | undefined = script.steps[step];
  if (!failed || !('tool' in failed) || repairs === 0) return outcome;
  const tool = scan.tools.find(({ name, aliases }) => name === failed.tool || aliases?.includes(failed.tool));
  if (target) {
    // An id or an argument in the path will differ in a replay.
    const given = leavesOf(failed.args).map(({ value }) => String(value).trim().toLowerCase());
    const entry = target.replace(/(?<=[^/]\/)(?!v\d+(\/|$))[^/]+/g, (part) =>
      /[\d%]/.test(part) || given.includes(part.toLowerCase()) ? '*' : part,
    );
    return rehearse(stage, { ...script, backend: { ...script.backend, [entry]: { json: {} } } }, repairs - 1);
  }
  const key = code === 'tool-threw' ? /KeyError: '(.+)'$/.exec(message)?.[1] : undefined;
  const [entry, stub] = Object.entries(script.backend).at(-1) ?? [];
  if (key && entry) {
    const json = withMissingKey(stub!.json ?? {}, key, at, failed.args ?? {}, cwd);
    const next = await rehearse(stage, { ...script, backend: { ...script.backend, [entry]: { json } } }, repairs - 1);
    // The key may be missing from something other than the reply.
    return next.trace.failure?.message === message ? outcome : next;
  }
  if (code !== 'tool-threw' || !/undefined/.test(message)) return outcome;
  const { writes = [], reads = [] } = tool ?? {};
  for (const start of startsFor(
    script.start,
    [...writes, ...reads].flatMap(({ key }) => key ?? []),
    message,
  )) {
    const next = await runner.run({ ...script, start });
    if (JSON.stringify(next.failure) !== JSON.stringify(outcome.trace.failure))
      return rehearse(stage, { ...script, start }, repairs - 1);
  }
  return outcome;
}
