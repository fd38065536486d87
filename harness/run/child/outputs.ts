import { valueAt } from '../../json/path.js';
import { textsIn } from '../../json/values.js';
import type { Spec } from '../../model/contract.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { RunRequest, Trace } from '../../model/run.js';
import { spokenIn } from '../../notation/effects.js';
import { messageOf } from '../../text/messages.js';
import { tidy } from '../../text/tidy.js';
import { Fault } from './fault.js';
import { settle } from './guards/clock.js';
import { exportOf, type Modules } from './program.js';
import { copyOf, toJson } from './to-json.js';

async function call(what: string, exported: unknown, input: Json | undefined): Promise<Json | undefined> {
  try {
    return toJson(await settle((exported as (given: unknown) => unknown)(copyOf(input))));
  } catch (error) {
    const cause = error instanceof Fault && error.at !== undefined ? error.message : `threw: ${messageOf(error)}`;
    throw Object.assign(new Fault('output-threw', `${what} ${cause}`), {
      at: (error as Partial<Fault> | null)?.at,
      stack: (error as Error | null)?.stack,
    });
  }
}

const textOf = (screen: Json): string => (typeof screen === 'string' ? screen : JSON.stringify(screen));

/** What the desk's renderer makes of a package. */
export async function renderScreen(spec: Spec, modules: Modules, deskPackage: Json): Promise<string | undefined> {
  if (!spec.handoff.screen) return undefined;
  return textOf((await call('handoff.screen', exportOf(modules, spec.handoff.screen), deskPackage)) ?? '');
}

/** The screen of a run that sent a package. A result that lacks it fails no run, since a replay may rightly have none. */
export async function screenOf(
  spec: Spec,
  modules: Modules,
  trace: Trace,
  { skipsScreen }: RunRequest,
): Promise<Pick<Trace, 'screen' | 'isScreenReturned'>> {
  const { returnedScreen, doNotAsk } = spec.handoff;
  if (returnedScreen !== undefined) {
    const screen = valueAt(trace.steps[trace.handoffStep!]!.result, returnedScreen) ?? null;
    return { screen: screen === null ? undefined : textOf(screen), isScreenReturned: true };
  }
  if (skipsScreen && doNotAsk === undefined) return {};
  const drawn = renderScreen(spec, modules, trace.delivery!.package);
  return { screen: await (skipsScreen ? drawn.catch(() => undefined) : drawn) };
}

/** The texts of each wording whose source is code. A function gets the session before, and the result after. */
export async function wordingOf(
  spec: Spec,
  modules: Modules,
  trace: Trace,
  session: JsonObject,
): Promise<Record<string, string[]>> {
  const steps = trace.steps.slice(0, trace.handoffStep! + 1);
  const handoff = steps.at(-1)!;
  const texts: Record<string, string[]> = {};
  for (const [id, { spoken, source }] of Object.entries(spec.wording)) {
    if ('sent' in source) {
      texts[id] = spokenIn(trace, trace.handoffStep);
    } else if ('result' in source) {
      // What is said before the transfer may come from the tool that prepares it.
      const results = (spoken === 'before' ? steps : [handoff]).map((step) =>
        textsIn(valueAt(step.result, source.result)),
      );
      texts[id] = results.findLast((found) => found.length > 0) ?? [];
    } else if ('module' in source) {
      const exported = exportOf(modules, source);
      const input = spoken === 'before' ? session : handoff.result;
      texts[id] = textsIn(
        typeof exported === 'function' ? await call(`wording "${id}"`, exported, input) : toJson(exported),
      );
    }
  }
  return Object.fromEntries(Object.entries(texts).map(([id, said]) => [id, said.map(tidy)]));
}
