import type { History } from '../../../model/contract.js';
import type { Place } from '../../../model/scan.js';

/** Something written in an agent that its platform rejects, drops or takes for something else. */
export interface Misreading extends Place {
  /** The text of its line. */
  written?: string;
  /** A clause that says what the platform does with it. */
  what: string;
  /** A clause that says what comes of it. */
  effect: string;
  fix: string;
  /** The platform's documents disagree about it, or only imply it. */
  isDoubtful?: true;
}

/** What is known of one condition on a route. */
export interface RouteCondition extends Place {
  text: string;
  /** No values could make it true. */
  isAlwaysFalse: boolean;
  /** The names that it reads and that nothing gives a value. */
  unsourced: string[];
  /** The intents that it names and the agent's list of intents lacks. */
  unknownIntents: string[];
}

/** A condition that decides whether a route is offered at all. */
export interface RouteSwitch extends RouteCondition {
  /** The names that turn it off by having no value. */
  needs: string[];
  /** Those of them that it tests with `!= false`, which some of the vendor's documents say leaves it on. */
  disputed: string[];
  /** The names that look like a permission and that the caller of the channel can set. */
  untrusted: string[];
}

export interface RouteHistory {
  /** Absent if the route names none. `fault` says why the platform does not take it. */
  written?: Place & { text: string; fault?: 'ignored' | 'rejected' };
  /** What the route sends. */
  effective: History | 'auto';
  hasSummary: boolean;
  /** A clause that says why `auto` may send the last messages although there is a summary. */
  passesOverSummary?: string;
  /** Fields that the conversation may hold by now. One that is not `isDeclared` only has a name that suggests it. */
  sensitive: (Place & { name: string; isDeclared: boolean })[];
}

/** How one route is chosen, and what it sends. Its place is that of its `Route`. */
export interface RouteSetup extends Place {
  from: string;
  to: string;
  kind: 'handoff' | 'delegate';
  when?: RouteCondition;
  switch?: RouteSwitch;
  /** An earlier route to another agent that matches along with this one. `why` is a clause. */
  overlaps?: Place & { to: string; why: string };
  /** It gives the receiver values other than those that it passes. */
  setsValues: boolean;
  /** Absent for a delegate. */
  history?: RouteHistory;
}

/** What a project that declares its routes says of their conditions, history and settings. */
export interface RouteSettings {
  routes: RouteSetup[];
  /** Accepted, and without the effect that the text has for a reader. */
  ignored: Misreading[];
  /** The project does not compile with these. */
  rejected: Misreading[];
  /** Conditions that mean something other than they seem to. */
  misread: Misreading[];
}
