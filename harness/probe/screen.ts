import { valueAt, withValue } from '../json/path.js';
import { isObject } from '../json/values.js';
import type { Flow } from './follow.js';
import type { Outcome } from './outcome.js';
import type { Replayer } from './replayer.js';

const PLANTED = 'Planted summary 7f3a';
/** Where the words of a text part, and the values of a screen that is JSON. */
const BREAK = /[\s"]+/;

/** Whether a replay changes the screen, apart from the words that differ on every run. */
function changesScreen({ base, control }: Replayer, replay: Outcome): boolean {
  const [own = [], again = [], altered = []] = [base, control, replay].map(({ trace }) => trace.screen?.split(BREAK));
  return own.length !== altered.length || own.some((word, at) => word === again[at] && word !== altered[at]);
}

/** Whether the screen changes when the answering field does. For a renderer, a named field is changed alone. */
export async function screenFollows(replayer: Replayer, { replay }: Flow, scope: string): Promise<boolean> {
  const { screen, isScreenReturned, delivery } = replayer.base.trace;
  if (!replay) return true;
  // A run with no screen at all has a finding of its own.
  if (isScreenReturned) return screen === undefined || changesScreen(replayer, replay);
  const path = scope.split('.');
  const value = valueAt(replay.trace.delivery?.package, path);
  const parent = valueAt(delivery!.package, path.slice(0, -1));
  if (scope === '' || value === undefined || typeof parent !== 'object') return replay.trace.screen !== screen;
  return (await replayer.context.runner.render(withValue(delivery!.package, path, value))) !== screen;
}

/** The field from which the screen repeats a summary that no tool wrote. Fields that answer a question are left alone. */
export async function plantedField(replayer: Replayer, answering: string[]): Promise<string | undefined> {
  const sent = replayer.base.trace.delivery!.package;
  if (!isObject(sent)) return undefined;
  const stored = [...replayer.base.fields.keys()].filter((field) => /summary$/i.test(field));
  for (const field of new Set([...stored, 'summary'])) {
    if (answering.includes(field)) continue;
    const screen = await replayer.context.runner.render(withValue(sent, field.split('.'), PLANTED));
    if (screen?.toLowerCase().includes(PLANTED.toLowerCase())) return field;
  }
  return undefined;
}
