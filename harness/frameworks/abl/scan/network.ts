import { unique } from '../../../json/lists.js';
import type { Routes } from '../../../model/contract.js';
import type { Place } from '../../../model/scan.js';
import { shownPath } from '../../../system/files.js';
import { escalatesUntriggered } from '../project/escalation.js';
import { child, descendants, isNamed, namesIn, textOf, type Node, type Written } from '../project/tree.js';
import type { Agent, Entry, Project } from '../project/types.js';
import { entriesIn, gradeOf, MESSAGE_NAMES, namesGiven } from './grades.js';
import { whyNoSummary } from './history.js';
import type { Asked, Escalation, Graded, Link, Named, Network, NetworkAgent } from './network-types.js';
import { namesRead, namesShown, namesWanted } from './reads.js';
import { historyOf, routeOf } from './routes.js';

type Grader = (agent: Agent, name: Written) => Graded;

const PATH = /^[A-Za-z_][\w.[\]]*$/;
const DISPUTED = 'conversation_history';

const placeOf = (node: Node | undefined): Place | undefined => node && { file: node.file, line: node.line };
const named = ({ text: name, file, line }: Written): Named => ({ name, file, line });
const sectionsOf = ({ sections }: Agent, key: string): Node[] => sections.filter((section) => section.key === key);
const within = (agent: Agent, key: string): Node[] => sectionsOf(agent, key).flatMap((section) => descendants(section));

/** The node, unless it is empty or null. */
function filled(node: Node | undefined): Node | undefined {
  return node && (node.children.length > 0 || !/^(null|\[\]|\{\}|)$/.test(node.raw)) ? node : undefined;
}

function flowDoes(agent: Agent, action: 'complete' | 'escalate'): boolean {
  const says = new RegExp(`^(THEN:? +)?${action}\\b(?! +[a-z])`, 'i');
  return within(agent, 'FLOW').some(
    (node) =>
      isNamed(node, action) || (!node.isBlock && !isNamed(node, 'respond', 'prompt') && says.test(textOf(node)!)),
  );
}

function escalationOf(agent: Agent, grade: Grader): Escalation | undefined {
  const sections = sectionsOf(agent, 'ESCALATE');
  if (sections.length === 0) return undefined;
  const all = { ...sections[0]!, children: sections.flatMap(({ children }) => children) };
  const hasTrigger = filled(child(all, 'triggers')) !== undefined || all.children.some(({ isItem }) => isItem);
  return {
    ...placeOf(all)!,
    isTriggered: hasTrigger || flowDoes(agent, 'escalate'),
    isImplied: escalatesUntriggered(agent),
    hasDestination: filled(child(all, 'routing', 'connector_action')) !== undefined,
    context: namesIn(filled(child(all, 'context_for_human'))).map((name) => ({
      ...grade(agent, name),
      isDisputed: name.text === DISPUTED,
    })),
  };
}

function askedBy({ gathers, sources }: Agent): Asked[] {
  const asked = gathers.filter(({ isAsked }) => isAsked);
  return unique(asked.map(({ name }) => name)).map((name) => {
    const { file, line, prompt, satisfiedBy } = asked.find((field) => field.name === name)!;
    const written = sources.filter((source) => source.name === name && source.grade === 'written');
    const isFilled = written.length > gathers.filter((field) => field.name === name).length;
    return { name, file, line, prompt, isDoubtful: isFilled || satisfiedBy.length > 0 };
  });
}

function agentOf(agent: Agent, grade: Grader): NetworkAgent {
  const { name, file, line, gathers, sources, jumps } = agent;
  const conditions = within(agent, 'COMPLETE').filter((node) => isNamed(node, 'when'));
  return {
    ...{ name, file, line },
    canComplete: sectionsOf(agent, 'COMPLETE').some(filled) || flowDoes(agent, 'complete'),
    hasFlow: sectionsOf(agent, 'FLOW').length > 0,
    asks: askedBy(agent),
    gathers: unique(gathers.map((field) => field.name)),
    writes: unique(sources.flatMap((source) => (source.grade === 'written' ? source.name : []))),
    holds: unique(sources.map((source) => source.name)),
    completesOn: conditions.flatMap((node) => namesRead(node).map((text) => grade(agent, { ...node, text }))),
    jumps: jumps.map(named),
    escalation: escalationOf(agent, grade),
  };
}

/** `auto` sends the summary alone if there is one, the target runs on a model, and no pipeline cut the turn short. */
function autoIsSummary({ summary }: Entry, caller: Agent, target: Agent | undefined): boolean {
  return Boolean(summary?.text.trim()) && target !== undefined && whyNoSummary(caller, target) === undefined;
}

function linkOf(entry: Entry, caller: Agent, target: Agent | undefined, grade: Grader, routes: Routes): Link {
  const { node, when, enabledWhen, passes, summary, maps } = entry;
  const history = historyOf(entry, routes);
  const gives = namesGiven(entry);
  const sent = (name: Written): Graded =>
    MESSAGE_NAMES.has(name.text) ? { ...named(name), grade: 'written' } : grade(caller, name);
  return {
    ...routeOf(entry, routes),
    sends: passes
      .filter(({ source }) => PATH.test(source))
      .map((pass) => ({ ...sent({ ...pass, text: pass.source }), as: pass.text })),
    gives,
    // A name that is also passed is judged there.
    summarises: namesShown(summary?.text ?? '').flatMap((text) =>
      gives.includes(text) ? [] : sent({ ...summary!, text }),
    ),
    sendsNoMessages:
      history === 'auto' ? autoIsSummary(entry, caller, target) : ['none', 'summary'].includes(history as string),
    reads: [when, enabledWhen].flatMap(namesRead),
    wants: [when, enabledWhen].flatMap(namesWanted),
    gate: placeOf(enabledWhen),
    onReturn: placeOf(filled(child(node, 'on_return')) ?? filled(child(node, 'map'))),
    takesBack: target ? maps.map((name) => grade(target, name)) : [],
    handlesFailure: filled(child(node, 'on_failure')) !== undefined,
  };
}

/** A project as the rules on routes see it. */
export function networkOf(project: Project, cwd: string, routes: Routes): Network {
  const { agents, entry, root } = project;
  const grade: Grader = (agent, name) => ({ ...named(name), grade: gradeOf(project, agent, name.text, routes.inputs) });
  const called = (name: string | undefined): Agent | undefined => agents.find((agent) => agent.name === name);
  const { file, line } = called(entry) ?? { file: shownPath(cwd, `${root}/project.json`), line: 1 };
  return {
    entry: entry ? { name: entry, file, line } : undefined,
    agents: agents.map((agent) => agentOf(agent, grade)),
    links: agents.flatMap((agent) =>
      entriesIn(agent).map((each) =>
        linkOf(each, agent, each.isRemote ? undefined : called(each.to.text), grade, routes),
      ),
    ),
  };
}
