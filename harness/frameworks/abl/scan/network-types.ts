import type { Route } from '../../../model/route.js';
import type { Place } from '../../../model/scan.js';

/**
 * How sure it is that a name has a value in an agent. `written`: by the agent, the platform or an outside input.
 * `received`: some route brings it. `declared`: only a model, or a tool's signature, may give it one.
 */
export type Grade = 'written' | 'received' | 'declared' | 'none';

export interface Named extends Place {
  name: string;
}

export interface Graded extends Named {
  grade: Grade;
}

/** A fact that an agent asks the customer for, unless it is given. */
export interface Asked extends Named {
  prompt?: string;
  /** The agent may fill it in by itself, or may not accept one that is passed. */
  isDoubtful: boolean;
}

/** An agent's way to a person. */
export interface Escalation extends Place {
  /** A trigger or a step sets it off. */
  isTriggered: boolean;
  /** Nothing does, and it has the form that one of the vendor's guides says needs no trigger. */
  isImplied: boolean;
  /** It says which desk or queue takes the customer. */
  hasDestination: boolean;
  /** What the person is told. `isDisputed`: the vendor's documents disagree on whether the platform fills it. */
  context: (Graded & { isDisputed: boolean })[];
}

export interface NetworkAgent extends Named {
  /** It has a way to say that its work is done. */
  canComplete: boolean;
  /** It follows written steps. */
  hasFlow: boolean;
  asks: Asked[];
  /** Every fact that it takes from the customer, asked for or not. These travel only when they are passed. */
  gathers: string[];
  /** Every name to which it gives a value. */
  writes: string[];
  /** Every name that it writes or declares. */
  holds: string[];
  /** The names that decide whether its work is done. */
  completesOn: Graded[];
  /** The agents to which a step or a hook sends the customer. */
  jumps: Named[];
  escalation?: Escalation;
}

/** A route or a delegate, with all that its source says. */
export interface Link extends Route {
  /** Each name that it passes, as the sender has it, and as the receiver is given it. */
  sends: (Graded & { as: string })[];
  /** Every name that the receiver is given, by any means. */
  gives: string[];
  /** The names that its summary shows. */
  summarises: Graded[];
  /** The receiver is certainly given none of the conversation's messages. */
  sendsNoMessages: boolean;
  /** The names that its conditions read. */
  reads: string[];
  /** Those of them for whose want it is taken. */
  wants: string[];
  /** The condition that switches it on. */
  gate?: Place;
  /** What it says should happen when the receiver returns. */
  onReturn?: Place;
  /** The receiver's names that it takes back, graded in the receiver. */
  takesBack: Graded[];
  handlesFailure: boolean;
}

/** What is known of a project that declares all of its agents, and every route between them. */
export interface Network {
  /** The agent that a conversation starts with, and where that is said. */
  entry?: Named;
  agents: NetworkAgent[];
  links: Link[];
}
