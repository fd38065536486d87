import type { z } from 'zod';

/** `basic` is a matching date of birth; `full` is that and the PIN. */
export type Tier = 'unverified' | 'basic' | 'full';

export interface Attempt {
  action: string;
  outcome: string;
}

/** All that the agent remembers during one call. */
export interface Session {
  customer_number?: string;
  customer_name?: string;
  date_of_birth?: string;
  verification_tier?: Tier;
  failed_checks?: number;
  account_label?: string;
  card_number?: string;
  goal?: string;
  goal_stage?: string;
  disputed_txn_label?: string;
  dispute_ground?: string;
  attempts?: Attempt[];
}

export interface Context<State = Session> {
  state: State;
  /** Says something to the caller, word for word. */
  send(text: string): void;
}

interface Tool<Parameters extends z.ZodType, Result, State> {
  name: string;
  description: string;
  parameters: Parameters;
  /** The keys that must be set before the model is offered the tool. */
  requires?: readonly string[];
  execute(args: z.infer<Parameters>, context: Context<State>): Result;
}

/** Types a tool's arguments from its parameters. */
export function defineTool<Parameters extends z.ZodType, Result, State = Session>(
  tool: Tool<Parameters, Result, State>,
) {
  return tool;
}

/** Keeps the latest outcome of each action, so that no number of retries outgrows the desk's size limit. */
export function recordAttempt(state: Session, action: string, outcome: string) {
  state.attempts = [...(state.attempts ?? []).filter((attempt) => attempt.action !== action), { action, outcome }];
}

export function forgetCharge(state: Session) {
  delete state.disputed_txn_label;
  delete state.dispute_ground;
  delete state.goal_stage;
}

/** What one customer proved or chose must not be handed over as another's. */
export function forgetCustomer(state: Session) {
  forgetCharge(state);
  delete state.account_label;
  delete state.card_number;
  state.verification_tier = 'unverified';
  state.attempts = [];
}
