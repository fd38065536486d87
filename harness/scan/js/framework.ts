import type { Found, RouteSource } from './routes/source.js';

/**
 * What a value handed over by an SDK is:
 * - `state`: the session, as an object or a keyed store;
 * - `store`: the session, where only its methods persist a change;
 * - `snapshot`: a copy of the session, changed only by returning an update;
 * - `context`: a home-made context, where the session is recognised by name and use;
 * - `arguments`: the arguments of a home-made tool, which may have the session mixed in;
 * - `other`: nothing of interest;
 * - an object: something that holds one of these under the given members.
 */
export type Shape = 'state' | 'store' | 'snapshot' | 'context' | 'arguments' | 'other' | Members;

export interface Members {
  [member: string]: Shape;
}

/** A function that the user gives to an SDK. A `reader` is any callback that runs outside a tool. */
export interface Callback {
  role: 'handoff' | 'node' | 'hook' | 'reader';
  parameters: Shape[];
}

/** What one function, constructor or method of an SDK means for the session. */
export interface SdkCall {
  /** It defines a tool, from an options object, or from a function with a name or options beside it. */
  definesTool?: true;
  /** The function among its arguments is this callback. */
  callback?: Callback;
  /** The name means this on any object, in a file that imports the SDK. */
  isDistinctive?: true;
  returns?: Shape;
  /** The option that holds an update to the session. */
  update?: string;
  /** Where the starting session is: the name of an option, or the position of an argument. */
  seed?: string | number;
  /** Keys that the SDK itself keeps in the session. */
  provides?: string[];
  /** Its first argument declares the session's keys. Those with a default are seeds. */
  declaresKeys?: true;
}

/** How one SDK leads from one agent to another. */
export interface RouteScan {
  /** Its functions and classes that make agents and routes. */
  makers: string[];
  /** Members that bear on a route when they are called or assigned, on any object. */
  members?: string[];
  /** The same for names so common that they count only on the SDK's own objects. */
  ownMembers?: string[];
  /** A further package that has some of the makers. */
  addOn?: string;
  read: (source: RouteSource) => Found[];
}

/** How one SDK defines tools and hands them the session. */
export interface FrameworkScan {
  name: string;
  /** Its packages; subpaths are included. The framework with none covers code that uses no known SDK. */
  packages: string[];
  /** What each parameter of a tool's function receives. */
  toolParameters: Shape[];
  /** By the last name in the callee: `tool` covers `llm.tool(...)`. */
  calls: Record<string, SdkCall>;
  /** By the name of the option, or of the method in a subclass. */
  callbacks?: Record<string, Callback>;
  /** Options of a tool that decide whether it can be called: a list of keys, or a predicate with these parameters. */
  gates?: Record<string, 'keys' | Shape[]>;
  /** What a parameter annotated with one of the SDK's types receives. */
  types?: Record<string, Shape>;
  /** Generic types that take the session's type as an argument. */
  generics?: string[];
  /** What `this` holds in a subclass of one of the SDK's classes. */
  self?: Members;
  /** Options whose text reads the session through placeholders; the first group is the key. */
  templates?: Record<string, RegExp>;
  /** Options that name a key which the SDK itself writes. */
  outputKeys?: string[];
  /** The name that the model sees for a handoff to the named agent. */
  transferName?: (agent: string) => string;
  routes?: RouteScan;
}
