import { valueAt, withValue } from '../json/path.js';
import { isObject } from '../json/values.js';
import type { Flow } from './follow.js';
import type { Replayer } from './replayer.js';

const PLANTED = 'Planted summary 7f3a';

/** Whether the screen changes when the answering field does. A named field is changed alone. */
export async function screenFollows(replayer: Replayer, { replay }: Flow, scope: string): Promise<boolean> {
  const { screen, delivery } = replayer.base.trace;
  if (!replay) return true;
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
