const OPENING = 'By the way, I was reading about the zq';

/** An unrelated customer message. It has no digit, and so cannot be taken for a fact. */
export const smallTalk = (at: number): string =>
  `${OPENING}${[...String(at)].map((digit) => 'bcdfghjklm'[Number(digit)]!).join('')}x moth.`;

export const isSmallTalk = (text: string): boolean => text.startsWith(OPENING);
