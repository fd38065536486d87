import type { History } from './contract.js';
import type { Place } from './scan.js';

/** One message that a model is given. A tool's call and its result are each one. */
export interface Message {
  role: 'user' | 'assistant' | 'tool' | 'system';
  text: string;
}

/** All that a receiving agent's model is given. */
export interface Received {
  /** The agent's name. */
  to: string;
  /** Other names that a contract may know it by, such as its id and its class. */
  aliases?: string[];
  instructions: string;
  history: Message[];
}

/** A way from one agent to another, as the source has it. */
export interface Route extends Place {
  from: string;
  to: string;
  /** Absent for a handoff. A delegate is called, answers, and never speaks to the customer. */
  kind?: 'delegate';
  /** The tool that a journey calls to take it. */
  tool?: string;
  /** The names that it gives the receiver. */
  passes?: string[];
  /** What it sends of the conversation. `filtered` is by code that was not understood. Absent if that is not known. */
  history?: History | 'auto' | 'filtered';
  /** The sender waits for the receiver. */
  returns?: boolean;
  /** The receiver runs elsewhere, and is no agent of the project. */
  isRemote?: true;
}

/** Which of several routes to one receiver was taken. */
export interface Via extends Place {
  from: string;
}

/** What one run of a route sent of a conversation that had other things in it. */
export interface HistoryTrial {
  /** How many unrelated customer messages came just before the handoff, and how many of them arrived. */
  said: number;
  arrived: number;
  messages: number;
  characters: number;
  /** How many of the messages are the conversation's, and not added by the route or the receiver. */
  kept: number;
  /** The messages are the same as in the journey as written, and show none of its facts. */
  isFixed: boolean;
  /** The questions that the journey answers, and that this conversation no longer does. */
  lost: string[];
}

/** A route as the report shows it: what the source says, and what a journey measured. */
export interface RouteResult extends Partial<Route> {
  to: string;
  /** The journeys that take it. */
  journeys: string[];
  /** Those were played against documented rules, and no code of the platform was run. */
  isSimulated?: true;
  /** The history that it was seen to send, and its size after a long conversation. */
  measured?: { history: History; messages: number; characters: number };
  /** The least history that would still answer the receiver's questions. Absent if that was not measured. */
  least?: History;
  /** Why it needs its history, as the contract records it. */
  reason?: string;
}
