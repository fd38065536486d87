import type { Sections } from './package.js';

export interface DeskQuestion {
  id: string;
  /** What the caller hears it called. */
  topic: string;
  isAnswered(sections: Sections): boolean;
}

/** What a specialist asks at the start of any call. */
export const OPENING_QUESTIONS: DeskQuestion[] = [
  { id: 'name', topic: 'your name', isAnswered: ({ identity }) => Boolean(identity.name) },
  // The desk asks for the date only to verify the caller, so the tier answers it and the date stays behind.
  { id: 'birth date', topic: 'your date of birth', isAnswered: ({ identity }) => identity.tier !== 'unverified' },
  { id: 'account', topic: 'which account', isAnswered: ({ identity }) => Boolean(identity.account) },
  { id: 'purpose', topic: 'why you called', isAnswered: ({ goal }) => Boolean(goal.purpose) },
  { id: 'tried', topic: 'what you tried', isAnswered: ({ attempts }) => attempts.length > 0 },
];

/** The one table behind the do-not-ask list, `desk_still_needs_to_ask` and the closing line. */
const QUESTIONS: DeskQuestion[] = [
  ...OPENING_QUESTIONS,
  { id: 'charge', topic: 'which charge', isAnswered: ({ goal }) => Boolean(goal.details.charge) },
  { id: 'ground', topic: 'what went wrong', isAnswered: ({ goal }) => Boolean(goal.details.ground) },
  { id: 'stage', topic: 'how far you got', isAnswered: ({ goal }) => Boolean(goal.stage) },
];

export function doNotAsk(sections: Sections): string[] {
  return QUESTIONS.filter((question) => question.isAnswered(sections)).map(({ id }) => id);
}

export function stillToAsk(sections: Sections): string[] {
  return QUESTIONS.filter((question) => !question.isAnswered(sections)).map(({ id }) => id);
}

export function topicsOf(ids: string[]): string[] {
  return QUESTIONS.filter(({ id }) => ids.includes(id)).map(({ topic }) => topic);
}
