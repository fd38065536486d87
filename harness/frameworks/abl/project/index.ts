import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CannotCheck } from '../../../model/error.js';
import { readProjectFile, shownPath } from '../../../system/files.js';
import { messageOf } from '../../../text/messages.js';
import { entriesOf, TYPE_NAME } from './entries.js';
import { agentFiles, rootOf } from './files.js';
import { parseText } from './text.js';
import { child, descendants, isNamed, textOf, type Node, type Written } from './tree.js';
import type { Agent, Entry, Project } from './types.js';
import { gathersOf, insideSteps, sourcesOf } from './variables.js';
import { parseYaml } from './yaml.js';

const JUMPING = ['FLOW', 'ON_START', 'ON_ACTION', 'ON_ERROR', 'CONSTRAINTS', 'HOOKS', 'TOOLS', 'RETURN_HANDLERS'];

function jumpIn(node: Node): Written[] {
  const named = isNamed(node, 'handoff', 'delegate') ? textOf(child(node, 'to', 'agent') ?? node) : undefined;
  const isAction = !node.isBlock && /^(then|else|do|action|on_\w+|)$/i.test(node.key ?? '');
  const [, text] =
    (named === undefined
      ? isAction && /^"?(?:HANDOFF|DELEGATE):? +(?:TO +)?(\w+)/.exec(node.raw)
      : /^(\w+)/.exec(named)) || [];
  return text && !TYPE_NAME.test(text) ? [{ text, file: node.file, line: node.line }] : [];
}

function agentOf(sections: Node[], dialect: Agent['dialect']): Agent {
  const head = sections[0]!;
  const name = textOf(child(head, 'name') ?? head)!;
  const entries = (kind: Entry['kind']): Entry[] =>
    sections.flatMap((section) =>
      section.key === kind.toUpperCase() ? entriesOf(section, kind, name, dialect === 'text') : [],
    );
  const [handoffs, delegates, gathers] = [entries('handoff'), entries('delegate'), gathersOf(sections)];
  return {
    ...{ name, file: head.file, line: head.line, isSupervisor: head.key === 'SUPERVISOR', dialect, sections },
    ...{ gathers, handoffs, delegates },
    sources: sourcesOf(sections, gathers, [...handoffs, ...delegates]),
    jumps: sections.flatMap((section) =>
      JUMPING.includes(section.key ?? '')
        ? (section.key === 'FLOW' ? insideSteps(section) : descendants(section)).flatMap(jumpIn)
        : [],
    ),
  };
}

/** The agents in one file, of either dialect. A tool library or a profile has none. */
export function parseAgents(source: string, file: string): Pick<Project, 'agents' | 'errors'> {
  const first = /^[ \t]*([A-Za-z_]+) *:/m.exec(source)?.[1] ?? '';
  const dialect =
    first !== first.toLowerCase() || first === '' || /^(AGENT|SUPERVISOR):/m.test(source) ? 'text' : 'yaml';
  const { sections, errors } =
    dialect === 'yaml' ? parseYaml(source, file) : { sections: parseText(source, file), errors: [] };
  const heads = [...sections.keys()].filter((at) => /^(AGENT|SUPERVISOR)$/.test(sections[at]!.key ?? ''));
  // What stands before the first name belongs to it.
  const before = sections.slice(0, heads[0]);
  const agents = heads.map((at, nth) =>
    agentOf([...sections.slice(at, heads[nth + 1]), ...(nth === 0 ? before : [])], dialect),
  );
  return { agents, errors };
}

function entryNamed(root: string, cwd: string): string | undefined {
  const path = join(root, 'project.json');
  const text = existsSync(path) ? readProjectFile(path, cwd) : '{}';
  try {
    const { entry_agent: entry } = Object(JSON.parse(text)) as {
      entry_agent?: unknown;
    };
    return typeof entry === 'string' ? entry : undefined;
  } catch (error) {
    throw new CannotCheck('project-unreadable', `${shownPath(cwd, path)} cannot be read: ${messageOf(error)}`);
  }
}

export function readProject(root: string, cwd: string): Project {
  const paths = agentFiles(root).filter((path) => rootOf(path, root) === root);
  const files = paths.map((path) => parseAgents(readProjectFile(path, cwd), shownPath(cwd, path)));
  const agents = files.flatMap((file) => file.agents);
  const supervisors = agents.filter(({ isSupervisor }) => isSupervisor);
  const [only] = [supervisors, agents].find((some) => some.length === 1) ?? [];
  return { root, entry: entryNamed(root, cwd) ?? only?.name, agents, errors: files.flatMap((file) => file.errors) };
}
