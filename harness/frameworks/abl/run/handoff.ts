import type { History } from '../../../model/contract.js';
import type { JsonObject } from '../../../model/json.js';
import { child, namesIn, pairsIn, textOf, unquoted, type Node } from '../project/tree.js';
import type { Agent, Entry } from '../project/types.js';
import { historyOf } from '../scan/routes.js';
import { autoHistory, copiedFrom, givenBy, messagesUnder, passedBy, stillAsked, strategyName } from './given.js';
import type { Simulation } from './simulation.js';
import { callersOf, sectionOf, startingValues, type Values } from './thread.js';

const MOST_NESTED = 10;

function assigned(simulation: Simulation, pairs: Entry['sets']): Values {
  return new Map(pairs.map(({ text, value }) => [text, simulation.made(text, simulation.valueOf(value))]));
}

/** Runs a node's `SET`, `CLEAR` and `RESPOND` in the active agent. */
export function perform(simulation: Simulation, node: Node | undefined): void {
  const { values } = simulation.active;
  for (const pair of pairsIn(child(node, 'set'))) values.set(pair.text, assigned(simulation, [pair]).get(pair.text)!);
  for (const { text } of namesIn(child(node, 'clear'))) values.delete(text);
  const response = textOf(child(node, 'respond'));
  if (response && response !== 'null') simulation.say(response);
}

/** A route that did not start. Its `ON_FAILURE` runs, and `ESCALATE` there only flags the session. */
export function fail(simulation: Simulation, entry: Entry, outcome: string, code: string): JsonObject {
  const node = child(entry.node, 'on_failure');
  const raw = node?.raw ?? '';
  const response = /^RESPOND:?\s+(.+)/is.exec(unquoted(raw))?.[1] ?? child(node, 'respond')?.raw;
  if (response) simulation.say(unquoted(response));
  const onFailure = response ? 'respond' : /^escalate$/i.test(unquoted(raw)) ? 'escalate' : 'continue';
  return { outcome, to: entry.to.text, code, onFailure, ...(response && { said: simulation.transcript.at(-1)!.text }) };
}

function strategyOf({ spec }: Simulation, entry: Entry, target: Agent, given: Values, isShortCircuit = false): History {
  const history = historyOf(entry, spec.routes);
  return history === 'auto' ? autoHistory(target, given, isShortCircuit) : history;
}

/** Ends the active child, and resumes the parent that waits for it. `by` is the child's own route to the parent. */
export function giveBack(simulation: Simulation, by?: Entry): JsonObject {
  const { active: thread, lookup } = simulation;
  const { caller, entry, message } = thread.origin!;
  const told = by ? givenBy(by, thread, lookup, assigned(simulation, by.sets)) : [];
  const mapped: Values = new Map(
    entry.maps.flatMap(({ text, value }) =>
      lookup(text) === null ? [] : [[value, simulation.made(value, lookup(text))]],
    ),
  );
  const isDelegate = entry.kind === 'delegate';
  if (isDelegate) {
    const named = textOf(child(entry.node, 'use_result')) ?? '';
    caller.values.set(/^\w+$/.test(named) ? named : 'delegate_result', Object.fromEntries(thread.values));
  }
  if (thread.hasSensitive) for (const turn of thread.own) simulation.hidden.add(turn);
  else caller.history.push(...messagesUnder(strategyOf(simulation, entry, thread.agent, thread.given), thread.own));
  for (const [name, value] of [...told, ...mapped])
    for (const held of [caller.values, caller.given]) held.set(name, value);

  simulation.active = caller;
  simulation.callChain.delete(caller.agent.name);
  const onReturn = child(entry.node, 'on_return');
  const word = textOf(child(onReturn, 'handler') ?? onReturn);
  const handler = sectionOf(caller.agent, 'RETURN_HANDLERS')?.children.find(({ key }) => key === word);
  for (const node of [onReturn, handler]) perform(simulation, node);
  const resumes =
    [word, textOf(child(onReturn, 'action'))].includes('resume_intent') ||
    textOf(child(handler, 'resume_intent')) === 'true';
  if (resumes && /^(original|$)/.test(textOf(child(onReturn, 'resume_with')) ?? ''))
    simulation.shared.set('input', message);
  // A plain return is no route, so it is reported only where the contract asks what the parent gets.
  if (by || simulation.spec.handoff.tools.includes('complete'))
    simulation.deliver(
      caller.agent.name,
      caller.given,
      caller.history,
      by ?? { ...thread.agent, from: thread.agent.name },
    );
  const action = resumes ? 'resume_intent' : 'continue';
  return { outcome: 'success', to: caller.agent.name, code: 'returned', action, mapped: [...mapped.keys()] };
}

/** A remote agent, of which nothing is known. */
function stranger({ to: { text, file, line } }: Entry): Agent {
  const lists = { sections: [], gathers: [], sources: [], handoffs: [], delegates: [], jumps: [] };
  return { name: text, file, line, isSupervisor: false, dialect: 'text', ...lists };
}

/** Takes a route whose conditions allow it, unless the platform would refuse its target. */
export function handOff(simulation: Simulation, entry: Entry, isShortCircuit = false): JsonObject {
  const { active: caller, lookup, transcript, hidden, callChain } = simulation;
  const to = entry.to.text;
  const chain = [caller, ...callersOf(caller)];
  const depth = chain.findIndex(({ agent }) => agent.name === to);
  const isBack = depth === 1 && entry.kind === 'handoff';
  if (depth >= 0 && (!isBack || (caller.isComplete && sectionOf(caller.agent, 'FLOW'))))
    return fail(simulation, entry, 'rejected', 'recursion');
  simulation.requireOpen();
  if (isBack && caller.origin!.entry.returns) return giveBack(simulation, entry);
  if (callChain.has(to)) return fail(simulation, entry, 'rejected', 'recursion');
  if (!isBack && chain.length > MOST_NESTED) return fail(simulation, entry, 'rejected', 'too_deep');
  const agent = entry.isRemote ? stranger(entry) : simulation.agentNamed(to);
  if (!agent) return fail(simulation, entry, 'rejected', 'unknown_target');

  const passed = passedBy(entry, lookup);
  const given = givenBy(entry, caller, lookup, assigned(simulation, entry.sets));
  const strategy = strategyOf(simulation, entry, agent, given, isShortCircuit);
  const history = messagesUnder(
    strategy,
    transcript.filter((message) => !hidden.has(message)),
  );
  const copied = entry.kind === 'handoff' ? copiedFrom(caller) : new Map();
  const values: Values = new Map([...startingValues(agent), ...copied, ...given]);
  // A hand-back starts a new thread, in the place of the one that ended.
  const origin = isBack ? chain[1]!.origin : { caller, entry, message: lookup('input') };
  callChain.add(caller.agent.name);
  simulation.active = { agent, values, given, history, own: [], origin };
  simulation.deliver(to, given, history, entry);
  const kind = entry.returns ? 'handoff_return_expected' : 'handoff_permanent';
  return {
    ...{ outcome: 'success', to, code: entry.kind === 'delegate' ? 'delegate' : kind },
    ...{ history: strategyName(strategy), messages: history.length, passed: [...passed.keys()] },
    dropped: entry.passes.flatMap(({ text }) => (passed.has(text) ? [] : text)),
    asks: stillAsked(agent, new Map([...copied, ...given])),
  };
}
