import { unique } from '../json/lists.js';
import type { Scalar } from '../model/json.js';
import type { Subject } from './alter.js';
import { otherValue } from './other-value.js';
import type { Replayer } from './replayer.js';

const OPAQUE = /(?<![\w+/=-])(?=[\w+/=-]*\d)([\da-f]{8,}|[\w+/=-]{20,})(?![\w+/=-])/gi;
/** Enough to take a cipher's output past its next block. */
const LONGER = 'x'.repeat(40);

const opaqueIn = (text: Scalar | null | undefined): string[] => String(text ?? '').match(OPAQUE) ?? [];

/** Whether a text is nothing that a person could read. */
export const isOpaque = (text: Scalar | null): boolean =>
  opaqueIn(text)[0] === String(text) && /[a-z]/i.test(String(text)) && !/[a-z]{2}_|_[a-z]{2}/.test(String(text));

/**
 * The field under `scope` that holds a hash of a value: any value at all gives a new code, and always of one length. A lookup
 * has no code for a made-up value, and an encoding or a cipher grows with it.
 */
export async function fieldWithHash(replayer: Replayer, subject: Subject, scope: string): Promise<string | undefined> {
  const { value } = subject.version;
  if (typeof value === 'boolean' || ![...replayer.base.fields.values()].some((text) => opaqueIn(text).length > 0))
    return undefined;
  const madeUp = [
    otherValue(value, 'all'),
    otherValue(value, 'last', 2),
    ...(typeof value === 'string' ? [LONGER + value] : []),
  ];
  const replays = await Promise.all(madeUp.map((to) => replayer.alter(subject, to)));
  if (!replays.every((replay) => replay !== undefined)) return undefined;
  return replayer.steadyMoves(replays[0]!, scope).find(({ field, before, after }) => {
    const kept = opaqueIn(after).filter((code) => opaqueIn(before).includes(code));
    const codes = [replayer.base, ...replays].map(({ fields }) =>
      opaqueIn(fields.get(field)).find((code) => !kept.includes(code)),
    );
    const isAlike = (code: string | undefined): boolean => code !== undefined && code.length === codes[0]?.length;
    return codes.every(isAlike) && unique(codes).length === codes.length && codes.some((code) => /[a-z]/i.test(code!));
  })?.field;
}
