import fc from 'fast-check';

/** A line of source with `next` in scope, which writes it under a key. */
type Write = (key: string) => string;

/** What the generator needs to know of an SDK. */
export interface Sdk {
  framework: string;
  /** How many agents an ordinary run tries. */
  runs: number;
  /** The names that its agents import, by package. */
  imports: Record<string, string[]>;
  /** Each choice that an app makes once, with the plainest option first. `link` says how its two agents are joined. */
  settings: { link: string[] } & Record<string, unknown[]>;
  /** The ways in which a tool may write, the soundest first. */
  writes: Record<string, Write>;
  read(key: string, way?: string): string;
  /** The ways that write somewhere other than the session. The transfer reads there too. */
  elsewhere?: string[];
  remove: Write;
  /** The session that the app passes in, if the source does not make it. */
  start?: object;
  /**
   * The call that takes the conversation to an agent, and any further steps that a journey lists for it. With none, the
   * agent that has the conversation gives its reply.
   */
  route(to: string, settings): { tool: string; args: object; nodes?: string[] } | undefined;
  /** Whether a call cannot be in one reply with others. A route and the transfer have no `way`. */
  isAlone?(call: { tool: string; way?: string }, settings): boolean;
  /** Whether a tool's write is to be judged only across turns. The call then has a turn to itself. */
  hasOwnTurn?(tool: { action: string; way: string }): boolean;
  /** The agent's module, less its imports and the helpers that all share. It exports `agent`. */
  print(plan: Plan): string;
  /** The source of a module that exports `play({ load, answer, turns, start })`, which runs the SDK's own loop on a scripted model. */
  driver: string;
}

export type Plan = ReturnType<typeof planOf>;

export const AGENTS = ['front', 'back'];
/** `notes` is a list, and starts empty. */
const KEYS = ['order', 'seat', 'notes'];

const oneOf = (options) => fc.constantFrom(...options);
const sometimes = oneOf([false, false, false, true]);

/** An app with two agents, and the replies in which their models call tools. The last reply is the transfer. */
export function sketches({ settings, writes }: Sdk) {
  const ways = Object.keys(writes);
  const tool = fc.record({
    action: oneOf(['save', 'save', 'save', 'save', 'append', 'append', 'mutate', 'copy', 'clear', 'remove']),
    key: oneOf(['order', 'seat']),
    way: oneOf([...ways.map(() => ways[0]), ...ways]),
    schema: oneOf(['plain', 'plain', 'default', 'transform']),
    pauses: sometimes,
  });
  const reply = (tools) =>
    fc.record({ by: oneOf(AGENTS), startsTurn: sometimes, routesEarly: sometimes, tools }, { noNullPrototype: true });
  const some = (least) =>
    fc
      .tuple(fc.array(tool, { minLength: least, maxLength: least }), sometimes, tool)
      .map(([first, hasMore, more]) => (hasMore ? [...first, more] : first));
  return fc.record({
    settings: fc.record(Object.fromEntries(Object.entries(settings).map(([name, all]) => [name, oneOf(all)]))),
    replies: fc.array(reply(some(1)), { minLength: 1, maxLength: 6 }),
    last: reply(some(0)),
  });
}

/** Each schema gives the tool its fact, from these arguments. */
const SCHEMAS = {
  plain: (fact) => ({ field: 'z.string()', args: { value: fact } }),
  default: (fact) => ({ field: `z.string().default('${fact}')`, args: {} }),
  // Unlike `transform`, this has a JSON Schema, which some SDKs require. A value that is parsed twice shows it.
  transform: (fact) => ({ field: "z.string().overwrite((text) => 'f' + text)", args: { value: fact.slice(1) } }),
};

const otherKey = (key) => (key === 'order' ? 'seat' : 'order');

/** A tool reads, may pause as it would for a request, and then writes. */
function bodyOf({ action, key, way, pauses }, { read, writes, remove }: Sdk) {
  const pause = pauses ? 'await pause(); ' : '';
  if (action === 'mutate') return `${pause}(${read('notes', way)})?.push(value);`;
  if (action === 'remove') return pause + remove(key);
  const next = {
    save: 'value',
    append: `[...((${read('notes', way)}) ?? []), value]`,
    copy: `(${read(otherKey(key), way)}) ?? null`,
    clear: 'null',
  }[action];
  return `const next = ${next}; ${pause}${writes[way](action === 'append' ? 'notes' : key)}`;
}

/** The facts that the desk would get if every write took effect, in the order of the calls. */
function intended(tools): string[] {
  const session = { notes: [] };
  for (const { action, key, fact } of tools) {
    if (action === 'append' || action === 'mutate') session.notes.push(fact);
    else session[key] = { save: fact, copy: session[otherKey(key)] }[action];
  }
  return Object.values(session).flatMap((value) => value ?? []);
}

/** All that the transfer can read. */
function ticketOf({ read, elsewhere = [] }: Sdk) {
  const further = elsewhere.flatMap((way) => KEYS.map((key) => `${way}_${key}: ${read(key, way)}`));
  return `{ ${[...KEYS.map((key) => `${key}: ${read(key)}`), ...further].join(', ')} }`;
}

function stepsOf(reply) {
  const calls = reply.map(({ tool, args }) => ({ tool, args }));
  return [...(calls.length > 1 ? [{ together: calls }] : calls), ...reply.flatMap(({ nodes = [] }) => nodes)];
}

/** The back agent of these links ends with a reply, so a customer's turn always begins with the front one. */
const RETURNING = ['tool', 'edge'];

/**
 * A sketch as its tools, and as turns. A turn lists what the models answer, in order: some calls, or `[]` for words.
 * `journey` is the same conversation as a contract writes it.
 */
export function planOf({ settings, replies, last }, sdk: Sdk) {
  const tools = [];
  const turns = [];
  const returns = RETURNING.includes(settings.link);
  let active = 'front';
  const add = (call, joins) => {
    const [turn, reply] = [turns.at(-1), turns.at(-1).at(-1)];
    if (joins && reply && ![...reply, call].some((one) => sdk.isAlone?.(one, settings))) reply.push(call);
    else turn.push([call]);
  };
  const endTurn = () => {
    const unfinished = settings.link === 'edge' ? active === 'front' : returns && active === 'back';
    turns.at(-1)?.push([], ...(unfinished ? [[]] : []));
    if (returns) active = 'front';
  };
  let isOver = true;
  /** Comes to the agent that makes a reply's next call, and says whether that call may join the one before. */
  const reach = ({ startsTurn, routesEarly, ...reply }, at) => {
    const by = settings.link === 'none' ? 'front' : reply.by;
    const goesBack = settings.link === 'edge' && by === 'front' && active === 'back';
    if (isOver || (at === 0 && startsTurn) || goesBack) {
      endTurn();
      turns.push([]);
    }
    if (by === active) return at > 0;
    const route = sdk.route(by, settings);
    if (route) add(route, routesEarly && !returns);
    else turns.at(-1).push([]);
    active = by;
    return false;
  };
  for (const reply of [...replies, last]) {
    for (const [at, tool] of reply.tools.entries()) {
      const hasOwnTurn = sdk.hasOwnTurn?.(tool) ?? false;
      isOver ||= hasOwnTurn;
      const joins = reach(reply, at);
      const [name, fact] = [`${tool.action}_${tools.length + 1}`, `fact-${tools.length + 1}`];
      const { field, args } = SCHEMAS[tool.schema](fact);
      tools.push({ ...tool, name, fact, by: active, schema: `z.object({ value: ${field} })`, body: bodyOf(tool, sdk) });
      add({ tool: name, args, way: tool.way }, joins);
      isOver = hasOwnTurn;
    }
  }
  add({ tool: 'transfer', args: {} }, reach(last, last.tools.length));
  const meant = intended(tools);
  tools.push({ name: 'transfer', by: active, schema: 'z.object({})', body: `await post(${ticketOf(sdk)});` });
  endTurn();
  const journey = turns.flatMap((turn) => [{ customer: 'Hello.' }, ...turn.flatMap(stepsOf)]);
  return { settings, tools, turns, journey, meant, start: sdk.start ?? {} };
}

/** The source of a list of one agent's tools. */
export const toolsOf = ({ tools }: Plan, agent: string, print: (tool) => string) =>
  tools
    .filter(({ by }) => by === agent)
    .map((tool) => `\n  ${print(tool)},`)
    .join('');
