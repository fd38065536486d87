import type { Script, Step } from '../model/contract.js';
import type { JsonObject } from '../model/json.js';
import type { Runner } from '../model/run.js';
import type { Scan } from '../model/scan.js';
import { Outcome } from '../probe/outcome.js';
import { valueAt, withValue } from '../value/path.js';

const MOST_REPAIRS = 6;
const PATIENCE_MS = 2000;

/** The starts that might let a tool run: with an empty object round a key that it writes, or an empty list at one. */
function startsFor(start: JsonObject, keys: string[], message: string): JsonObject[] {
  const missing = keys.filter((key) => valueAt(start, key) === undefined).map((key) => key.split('.'));
  const isList = /'(push|length|map|filter|join|find|some|includes|slice)'|not iterable/.test(message);
  const paths = isList
    ? missing
    : missing.map((path) => path.slice(0, -1)).filter((path) => path.length > 0 && valueAt(start, path) === undefined);
  return paths.map((path) => withValue(start, path, isList ? [] : {}) as JsonObject);
}

/** Runs a draft journey, and adds the stubs and the empty starting values that its last step turns out to need. */
export async function rehearse(runner: Runner, scan: Scan, script: Script, repairs = MOST_REPAIRS): Promise<Outcome> {
  const outcome = new Outcome(script, await runner.run({ ...script, patienceMs: PATIENCE_MS }));
  const { code, message = '', step = -1 } = outcome.trace.failure ?? {};
  const failed: Step | undefined = script.steps[step];
  if (!failed || !('tool' in failed) || repairs === 0) return outcome;
  const target = code === 'request-unstubbed' ? /'(\w+ [^']+)'/.exec(message)?.[1] : undefined;
  if (target) {
    // An id in the path will differ in a replay.
    const entry = target.replace(/(?<=[^/]\/)(?!v\d+(\/|$))[^/]*[\d%][^/]*/g, '*');
    return rehearse(runner, scan, { ...script, backend: { ...script.backend, [entry]: { json: {} } } }, repairs - 1);
  }
  if (code !== 'tool-threw' || !/undefined/.test(message)) return outcome;
  const { writes = [], reads = [] } =
    scan.tools.find(({ name, aliases }) => name === failed.tool || aliases?.includes(failed.tool)) ?? {};
  for (const start of startsFor(
    script.start,
    [...writes, ...reads].flatMap(({ key }) => key ?? []),
    message,
  )) {
    const next = await runner.run({ ...script, start, patienceMs: PATIENCE_MS });
    if (JSON.stringify(next.failure) !== JSON.stringify(outcome.trace.failure))
      return rehearse(runner, scan, { ...script, start }, repairs - 1);
  }
  return outcome;
}
