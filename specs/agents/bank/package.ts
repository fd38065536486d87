import { z } from 'zod';
import type { Session } from './session.js';

const answer = z.string().nullable().default(null);

/** The package's typed sections. Parsing drops every other field, such as a summary that somebody stored. */
const sections = z.object({
  identity: z.object({ name: answer, tier: z.string().default('unverified'), account: answer }),
  goal: z.object({ purpose: answer, details: z.object({ charge: answer, ground: answer }), stage: answer }),
  attempts: z.array(z.object({ action: z.string(), outcome: z.string() })).default([]),
  withheld: z.array(z.string()).default([]),
});

export type Sections = z.infer<typeof sections>;

export function readSections(stored: unknown): Sections {
  return sections.parse(stored);
}

/** The only keys that may reach the desk. A key that is added to the session stays behind until it is listed. */
export const ALLOWLIST = [
  'customer_name',
  'verification_tier',
  'account_label',
  'goal',
  'goal_stage',
  'disputed_txn_label',
  'dispute_ground',
  'attempts',
] as const;

/** The desk learns that these were collected, and never their values. */
const WITHHELD = ['date_of_birth', 'card_number'] as const;

type Collected<State, Key extends keyof State> = Pick<State, Key> & { card_ending?: string; withheld: string[] };

/** The one place where the handoff reads the session. */
export function collect<State extends Session, Key extends keyof State>(state: State, allowlist: readonly Key[]) {
  return {
    ...Object.fromEntries(allowlist.map((key) => [key, state[key]])),
    card_ending: state.card_number?.slice(-4),
    withheld: WITHHELD.filter((key) => state[key] !== undefined) as string[],
  } as Collected<State, Key>;
}

export function toSections(facts: Collected<Session, (typeof ALLOWLIST)[number]>): Sections {
  return readSections({
    identity: {
      name: facts.customer_name,
      tier: facts.verification_tier,
      account: facts.account_label && `${facts.account_label}, card ending ${facts.card_ending}`,
    },
    goal: {
      purpose: facts.goal,
      details: { charge: facts.disputed_txn_label, ground: facts.dispute_ground },
      stage: facts.goal_stage,
    },
    attempts: facts.attempts,
    withheld: facts.withheld,
  });
}
