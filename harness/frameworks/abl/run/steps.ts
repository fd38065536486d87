import { unique } from '../../../json/lists.js';
import type { LiveTool } from '../../../model/framework.js';
import type { JsonObject } from '../../../model/json.js';
import { escalatesUntriggered } from '../project/escalation.js';
import { child, textOf } from '../project/tree.js';
import type { Agent, Entry } from '../project/types.js';
import { choose, fires, likeliest, switchedOff } from './choice.js';
import { escalate } from './escalate.js';
import { holds, isOn } from './evaluate.js';
import { fail, giveBack, handOff, perform } from './handoff.js';
import type { Simulation } from './simulation.js';
import { callersOf, sectionOf } from './thread.js';

/** The steps that are not named after a receiver. */
const CHOOSING = ['route', 'complete', 'escalate'];

/** An agent's routes. A flow may hand off to an agent that has no entry, and every setting is then the default. */
function routesOf({ name, handoffs, delegates, jumps }: Agent): Entry[] {
  const entries = [...handoffs, ...delegates];
  const bare = jumps.filter(({ text }) => !entries.some(({ to }) => to.text === text));
  return entries.concat(
    bare.map((to) => ({
      ...{ kind: 'handoff' as const, from: name, to, file: to.file, line: to.line, isRemote: false, returns: false },
      ...{ node: { ...to, raw: '', children: [] }, passes: [], sets: [], maps: [] },
    })),
  );
}

function toAgent(simulation: Simulation, to: string, { entry: nth, shortCircuit }: JsonObject): JsonObject {
  const { active, lookup } = simulation;
  const routes = routesOf(active.agent);
  const entries = routes.filter((entry) => entry.to.text === to).filter((_, at) => nth === undefined || nth === at + 1);
  if (entries.length === 0) {
    if (nth === undefined && callersOf(active).some(({ agent }) => agent.name === to))
      return { outcome: 'rejected', to, code: 'recursion' };
    const targets = unique(routes.map((entry) => entry.to.text)).join(', ') || 'no agent';
    const which = nth === undefined ? '' : ` with entry ${JSON.stringify(nth)}`;
    const where = `${active.agent.name}, which has the conversation at this step of the simulation`;
    simulation.refuse('route-unknown', `is no route${which} of ${where}. It leads to ${targets}.`);
  }
  const entry = likeliest(entries, (candidate) => fires(candidate, lookup));
  simulation.requireUndisputed(entry?.when, entry?.enabledWhen);
  if (entry) return handOff(simulation, entry, shortCircuit === true);
  simulation.requireOpen();
  const isAllOff = entries.every(({ enabledWhen }) => isOn(enabledWhen, lookup) === false);
  const off = switchedOff(entries, lookup)[0] ?? (isAllOff ? entries[0] : undefined);
  return off ? fail(simulation, off, 'blocked', 'disabled') : { outcome: 'blocked', to, code: 'when_false' };
}

/** Whether passing the customer to a person is all that an agent can do. */
function onlyEscalates(agent: Agent): boolean {
  return escalatesUntriggered(agent) && routesOf(agent).length === 0 && !sectionOf(agent, 'COMPLETE');
}

function byConditions(simulation: Simulation, { shortCircuit }: JsonObject): JsonObject {
  simulation.requireOpen();
  const {
    active: { agent },
    lookup,
  } = simulation;
  const { trigger, entry, doubt } = choose(agent, lookup);
  simulation.requireUndisputed(entry?.when ?? child(trigger, 'when'), entry?.enabledWhen);
  if (doubt)
    simulation.refuse('route-undecided', `cannot be simulated: ${doubt}. Name the receiver as the step instead.`);
  if (trigger || onlyEscalates(agent)) return escalate(simulation, trigger);
  const off = switchedOff([...agent.handoffs, ...agent.delegates], lookup);
  const wanted = off.find(({ when }) => holds(when, lookup));
  if (wanted && !entry) return fail(simulation, wanted, 'blocked', 'disabled');
  const disabled = unique(off.map(({ to }) => to.text)).filter((to) => to !== entry?.to.text);
  const result = entry ? handOff(simulation, entry, shortCircuit === true) : { outcome: 'none' };
  return { ...result, ...(disabled.length > 0 && { disabled }) };
}

function complete(simulation: Simulation): JsonObject {
  simulation.requireOpen();
  const { active, lookup } = simulation;
  const entries = sectionOf(active.agent, 'COMPLETE')?.children ?? [];
  const entry = likeliest(entries, (node) => holds(child(node, 'when'), lookup));
  const isAwaited = active.origin?.entry.returns;
  // A flow can end by itself, and a child that runs on a model has an action with which to return.
  if (!entry && !isAwaited && !sectionOf(active.agent, 'FLOW'))
    return entries.length > 0 ? { outcome: 'blocked', code: 'when_false' } : { outcome: 'none' };
  perform(simulation, entry);
  if (isAwaited) return giveBack(simulation);
  active.isComplete = true;
  if (textOf(child(entry, 'terminal')) === 'false') return { outcome: 'success', code: 'completed' };
  simulation.ending = `${active.agent.name} has completed, which ends the session`;
  return { outcome: 'success', code: 'session_ended' };
}

/** The steps of a journey, as tools. */
export function stepsOf(simulation: Simulation): LiveTool[] {
  const step = (name: string, properties: JsonObject, take: (args: JsonObject) => JsonObject): LiveTool => ({
    name,
    schema: () => ({ type: 'object', properties }),
    isOpen: () => true,
    call: async (args) => ({ simulated: true, ...take(args) }),
  });
  const { agents } = simulation.project;
  const names = unique(agents.flatMap((agent) => [agent.name, ...routesOf(agent).map(({ to }) => to.text)]));
  const shortCircuit = { type: 'boolean' };
  return [
    step('route', { shortCircuit }, (args) => byConditions(simulation, args)),
    step('complete', {}, () => complete(simulation)),
    step('escalate', {}, () => escalate(simulation)),
    ...names
      .filter((name) => !CHOOSING.includes(name))
      .map((to) => step(to, { shortCircuit, entry: { type: 'integer' } }, (args) => toAgent(simulation, to, args))),
  ];
}
