import type { Json, JsonObject } from '../../../model/json.js';
import { escalatesUntriggered } from '../project/escalation.js';
import { child, descendants, namesIn, pairsIn, textOf, type Node } from '../project/tree.js';
import { likeliest, triggersOf } from './choice.js';
import { filled, holds } from './evaluate.js';
import { perform } from './handoff.js';
import type { Simulation } from './simulation.js';
import { sectionOf } from './thread.js';

/** The receiver of an escalation. */
const HUMAN = 'human';

/** `routing` is a map, or a list whose first match counts. */
function routingOf({ lookup }: Simulation, section: Node): Node | undefined {
  const routing = child(section, 'routing');
  const items = routing?.children.filter(({ isItem }) => isItem) ?? [];
  return items.length > 0 ? items.find((item) => holds(child(item, 'when'), lookup) !== false) : routing;
}

/** The way to a person. The live desk gets the transcript, the reason, the priority and the metadata, and no more. */
export function escalate(simulation: Simulation, chosen?: Node): JsonObject {
  simulation.requireOpen();
  const { active, lookup } = simulation;
  const section = sectionOf(active.agent, 'ESCALATE');
  const triggers = triggersOf(active.agent);
  const trigger = chosen ?? likeliest(triggers, (node) => holds(child(node, 'when'), lookup));
  const isInFlow = descendants(sectionOf(active.agent, 'FLOW')).some(({ raw }) => /^"?ESCALATE\b/.test(raw));
  const isUntriggered = escalatesUntriggered(active.agent);
  if (!section || (!trigger && !isInFlow && !isUntriggered))
    return { outcome: 'blocked', to: HUMAN, code: triggers.length > 0 ? 'when_false' : 'no_escalation' };

  if (!isInFlow) simulation.requireUndisputed(child(trigger, 'when'));
  perform(simulation, trigger);
  const routing = routingOf(simulation, section);
  const reason = filled(textOf(child(trigger, 'reason')) ?? '', lookup);
  const priority = textOf(child(trigger, 'priority')) ?? 'medium';
  const metadata = pairsIn(child(routing, 'metadata')).map(({ text, value }): [string, Json] => [
    text,
    simulation.valueOf(value) ?? '',
  ]);
  // With no desk named, the person works from the escalation's task, which holds these.
  const listed = isUntriggered && !routing ? namesIn(child(section, 'context_for_human')) : [];
  const context = listed.flatMap(({ text }): [string, Json][] => (lookup(text) === null ? [] : [[text, lookup(text)]]));
  const given = new Map<string, Json>([['reason', reason], ['priority', priority], ...context, ...metadata]);
  simulation.deliver(HUMAN, given, simulation.transcript, { ...section, from: active.agent.name });
  if (textOf(child(routing, 'post_agent')) !== 'return') simulation.ending = 'a person has taken over';
  const queue = textOf(child(routing, 'queue'));
  return { outcome: 'success', to: HUMAN, code: 'escalated', priority, ...(queue && { queue }) };
}
