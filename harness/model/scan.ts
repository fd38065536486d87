import type { Json, JsonObject } from './json.js';
import type { Route } from './route.js';

/** A position in the user's source. `file` is relative to the working directory, with forward slashes. */
export interface Place {
  file: string;
  line: number;
}

/** One read or write of the session. */
export interface Site extends Place {
  /** The dotted path under the state's root, or `null` when the source does not say which key it is. */
  key: string | null;
  /** With a `null` key: the part that is fixed, such as `refund_` in `refund_${id}`. */
  prefix?: string;
  /** The write only removes the value: `delete`, or an assignment of `undefined` or `null`. */
  clears?: true;
  /** The write stores a flag, a count or a constant, and so nothing that the customer said. */
  isFixed?: true;
  /** The key as the source spells it, where `key` is the name of the declared field that it means. */
  spelling?: string;
}

/** One read or write of a database. */
export interface ColumnSite extends Place {
  /** A table, a collection, a model, or the start of a hash's key, as in `session:*`. `*` if the source does not say. */
  table: string;
  /** `null` is the whole row, or columns that the source does not spell. */
  column: string | null;
  /** The write stores a constant, a flag or the time, and so nothing that the customer said. */
  isFixed?: true;
}

export interface Tables {
  writes: ColumnSite[];
  reads: ColumnSite[];
}

/** An argument that a tool asks of the model. The place is its entry in the schema. */
export interface ScannedArgument extends Place {
  name: string;
  /** As JSON Schema names it: `string`, `number`, `integer`, `boolean`, `array` or `object`. */
  type?: string;
  /** The members of its enum. */
  values?: string[];
  optional?: true;
  /** The tool certainly does nothing with it, except perhaps log it or, in a transfer, echo it to the model. */
  unused?: true;
}

/** One way that data leaves a tool. */
export interface Exit extends Place {
  /** `call` is to a function that a module of the project exports, and `unread` to code that was not found. */
  how: 'returned' | 'request' | 'call' | 'unread';
  /** `POST https://desk.example/*`, with `*` for what the source does not give; `module#export`; or the callee. */
  target?: string;
  /** For a call, the position of the argument that holds the data. */
  argument?: number;
  /** The top-level fields of the data. */
  fields: string[];
}

/** What a transfer to a person sends. */
export interface Transfer {
  /** In the order reached, so a call comes before the request that it makes. Only objects count. */
  exits: Exit[];
  /** The keys whose values are put into an exit's data or into a text. `null` is the whole session. */
  carries: Site[];
  /** Variables that are given a payload, which is then at most logged. */
  unsent: (Place & { name: string })[];
  /** The collection or file that is all it fills, where no code reads that. */
  unread?: Place & { name: string };
}

/** An export that holds tools, or that builds them when it is called or constructed. */
export interface ScannedExport {
  file: string;
  name: string;
  /** `value` is a list, a map or an agent. */
  kind: 'tool' | 'value' | 'function' | 'class';
  tools: string[];
  /** For a list or map of home-made tools that a run cannot call unaided: the `agent.signature` that they all fit. */
  signature?: Json[];
}

/** A likely way into an agent with a dispatcher of its own, in the terms of a contract's `agent`. */
export interface HomeMade {
  tools: { file: string; name: string };
  dispatch: { file: string; name: string };
  signature?: Json[];
  /** The entries of the list that the dispatcher turns away. */
  unregistered: (Place & { name: string })[];
}

/** Code outside a handler that may act on its call: it looks for the tool's name, or a value or member that names a transfer. */
export interface Follower extends Place {
  name: string;
  on: 'tool' | 'value' | 'member';
  /** It can see the call's arguments. */
  mayCarry?: boolean;
  /** It cannot get the tool's result, and may only find what the tool left elsewhere. */
  isApart?: true;
}

/** Code that may handle a call of a tool, which a run can enter with no wrapper. */
export interface Handler extends Place {
  tool: string;
  /** As `agent.handlers` names it in its file. */
  label: string;
  /** What shows it to be one: a tool's definition, a branch or route on a tool's name, a model's flag, or only its name. */
  kind: 'tool' | 'branch' | 'flag' | 'function' | 'route';
  /** JSON Schema of the arguments. */
  schema: JsonObject;
  /** They are a function's parameters, and no model is known to give them. */
  isInferred?: boolean;
  /** It takes each argument as a parameter of its own, which no framework's adapter would give it. */
  isPositional?: true;
  /** It files a ticket or tells a person, in an agent that has no tool for a transfer. */
  leavesWord?: true;
  aliases?: string[];
  followers: Follower[];
  /** The project's functions behind the injected methods that it calls, and behind its events, named `emit event`. */
  links: { name: string; file: string; label: string }[];
  /** It is no transfer. */
  onlySaves?: true;
}

/** A string or a prompt file that holds a sentence. A computed part is `{value}`. */
export interface ScannedText extends Place {
  text: string;
  /** The string as the source has it, where its lines are not the text's. */
  written?: string;
  /** The same for the strings of one file that code uses in the same way, such as a function's several returns. */
  slot?: string;
  /** Only a web page brings it together with a tool, so it is shown there and is nothing that the agent says. */
  isOnPage?: true;
}

/** A tool, a handoff callback or a graph node. */
export interface ScannedTool extends Place {
  name: string;
  writes: Site[];
  reads: Site[];
  /** What it does to a database. Absent if it does nothing. */
  tables?: Tables;
  /** Keys that must be set before the model may call the tool. */
  gates: Site[];
  /** Absent for an ordinary tool. A lifecycle hook is listed only if it writes. */
  kind?: 'handoff' | 'node' | 'hook';
  /** Other names for it: its key in a map of tools, or the name of the transfer that runs a handoff callback. */
  aliases?: string[];
  /** Writes that the SDK silently discards, such as an assignment to a LangGraph snapshot. Absent if there are none. */
  discarded?: Site[];
  /** As a contract names it. */
  framework?: string;
  /** Absent if the source does not list them. */
  arguments?: ScannedArgument[];
  /** Present if its name or description says that it hands the customer to a person. */
  transfer?: Transfer;
  /** The files that reach it by imports and that nothing imports. Tools that share none are in different agents. */
  entries?: string[];
}

export interface DeclaredField extends Place {
  key: string;
  isClosedToModel: boolean;
}

/** A key that must be given a value before a tool, or a group of tools, can be reached. */
export interface DeclaredGate extends Place {
  key: string;
  /** What it closes, as a report names it. */
  closes: string;
  /** Each name of the tools behind it. */
  tools: string[];
  /** A way in that may not pass the gate. */
  unless?: string;
}

/** Something that a project says and that its engine does not do. */
export interface IgnoredSetting extends Place {
  /** The text of its line. */
  written?: string;
  /** A clause that says what is not done. */
  what: string;
  /** A clause that says what comes of it. */
  effect: string;
  fix: string;
  /** The field that it was meant to declare or open. */
  key?: string;
  isInferred?: true;
}

/** What is known of a project that declares its fields and all of their writers. Nothing else can write a key. */
export interface Declared {
  fields: DeclaredField[];
  gates: DeclaredGate[];
  ignored: IgnoredSetting[];
}

/** A part of a project that could not be read. */
export interface Unread extends Place {
  cause: string;
}

/** What the source could do to the session. */
export interface Scan {
  /** With this, a seed that `isFixed` is an initial value, and a gate that it opens is not listed. */
  declared?: Declared;
  /** The project's folder, for an agent that is no module. */
  root?: string;
  tools: ScannedTool[];
  routes: Route[];
  /** The calls of one agent by another that the customer never sees. */
  delegates?: Route[];
  /** Every agent that a route can name. Absent if there may be others. */
  agents?: (Place & { name: string })[];
  unread?: Unread[];
  /** Every read and write whose key is `null`, each escape, and each change by a tool that could not be followed. */
  unresolved: Site[];
  /** What code outside any tool does: instruction callbacks, hooks, and the values a session starts with. */
  outside: { reads: Site[]; writes: Site[]; seeds: Site[] };
  /** What code outside any tool does to a database. */
  outsideTables?: Tables;
  /** Of the columns that seem to be read by mistake, those that a schema, an ORM or unscanned code may fill. */
  filledColumns?: string[];
  /** Places where the session itself is handed to code that was not read, which may write any key. */
  escapes: Place[];
  /** The named stores that no code was seen to use, which are probably misspelt. */
  unusedStores?: string[];
  /** The frameworks that define the tools, the commonest first. */
  frameworks?: string[];
  exports?: ScannedExport[];
  /** The likeliest first. Only the scan of a folder looks for them. */
  homeMade?: HomeMade[];
  /** The same holds for these. */
  handlers?: Handler[];
  /** From prompt files, and from source that shares an entry file with a tool. */
  texts?: ScannedText[];
  /** All that the source spells as it might a tool's name. Absent if there may be other tools, or no text calls one. */
  spelt?: string[];
}
