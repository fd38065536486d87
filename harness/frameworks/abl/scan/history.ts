import { isPersonal } from '../../../guess/credential.js';
import type { Routes } from '../../../model/contract.js';
import { child, descendants, isNamed, textOf, type Node } from '../project/tree.js';
import type { Agent, Entry, Project } from '../project/types.js';
import { historyOf } from './routes.js';
import type { RouteHistory } from './settings-types.js';

function section({ sections }: Agent, name: string): Node | undefined {
  return sections.findLast(({ key }) => key === name);
}

function writtenOf({ history }: Entry): RouteHistory['written'] {
  if (!history) return undefined;
  const { node, strategy } = history;
  const [mode, count] = ['mode', 'count'].map((key) => textOf(child(node, key)));
  const text = node.raw || mode === undefined ? textOf(node)! : `mode: ${mode}${count ? `, count: ${count}` : ''}`;
  const isRejected = !node.raw && mode !== undefined && (!/^last_n$/i.test(mode) || count === undefined);
  return { file: node.file, line: node.line, text, fault: strategy ? undefined : isRejected ? 'rejected' : 'ignored' };
}

export function whyNoSummary(caller: Agent, target: Agent | undefined): string | undefined {
  const flow = target && section(target, 'FLOW');
  if (flow && !descendants(flow).some((node) => isNamed(node, 'reasoning') && textOf(node) === 'true'))
    return `${target.name} is a flow with no reasoning step`;
  const pipeline = child(section(caller, 'EXECUTION'), 'pipeline');
  const isShortOff = textOf(child(child(pipeline, 'shortcircuit', 'short_circuit'), 'enabled')) === 'false';
  return textOf(child(pipeline, 'enabled')) === 'true' && !isShortOff
    ? `the pipeline of ${caller.name} can hand off without its model`
    : undefined;
}

/** The agent, and each one whose turns can reach it by routes that send messages. */
function speakersBefore({ agents }: Project, agent: Agent, routes: Routes): Agent[] {
  const found = new Set([agent]);
  // A child that was waited for and gathered a sensitive field has its turns left out, so coming back does not count.
  const waitsFor = (parent: Agent, { name }: Agent): boolean =>
    parent.handoffs.some(({ to, returns }) => returns && to.text === name);
  const sends = (entry: Entry): boolean => !['none', 'summary'].includes(historyOf(entry, routes) as string);
  for (const later of found)
    for (const other of agents)
      if (!waitsFor(later, other) && other.handoffs.some((entry) => entry.to.text === later.name && sends(entry)))
        found.add(other);
  return [...found];
}

export function historySetup(project: Project, agent: Agent, entry: Entry, routes: Routes): RouteHistory {
  const target = project.agents.find(({ name }) => name === entry.to.text);
  const effective = historyOf(entry, routes);
  // The target has heard what it gathered itself.
  const speakers = effective === 'all' ? speakersBefore(project, agent, routes).filter((one) => one !== target) : [];
  return {
    written: writtenOf(entry),
    effective,
    hasSummary: Boolean(entry.summary?.text.trim()),
    passesOverSummary: whyNoSummary(agent, target),
    sensitive: speakers
      .flatMap(({ gathers }) => gathers)
      .filter(({ name, isSensitive }) => isSensitive || isPersonal(name))
      .map(({ name, file, line, isSensitive }) => ({ name, file, line, isDeclared: isSensitive })),
  };
}
