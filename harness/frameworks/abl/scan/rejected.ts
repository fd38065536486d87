import type { Place } from '../../../model/scan.js';
import { conditionOf, hasToken } from '../project/condition.js';
import { itemsOf, keysOf } from '../project/entries.js';
import { child, descendants, isNamed, textOf, type Node } from '../project/tree.js';
import type { Agent, Entry } from '../project/types.js';
import { entriesIn, rootName } from './grades.js';
import { namesRead } from './logic.js';
import { doubtful, misreading } from './misreading.js';
import type { Misreading } from './settings-types.js';

const FAILURE = /^(continue$|escalate$|respond\b.*\S)/is;
const OF_THE_TURN = ['intent', 'routing', 'input'];

function rejected(place: Place, what: string, fix: string): Misreading {
  return misreading(place, what, 'the agent does not compile and no customer reaches this version of it', fix);
}

function inFailure({ node, kind }: Entry): Misreading | [] {
  const failure = child(node, 'on_failure');
  // The documents give no block form, and do not say that there is none.
  if (!failure || (failure.raw === '' && failure.children.length > 0) || FAILURE.test(textOf(failure)!)) return [];
  const found = rejected(
    failure,
    `${failure.key}: ${failure.raw} is not an action`,
    'Write CONTINUE, ESCALATE or RESPOND "text".',
  );
  return doubtful(found, kind === 'delegate' || /^(continue|escalate)\b/i.test(failure.raw));
}

function inSwitch(node: Node | undefined): Misreading | [] {
  if (!node) return [];
  const condition = conditionOf(node);
  if (condition.kind === 'empty')
    return doubtful(
      rejected(node, `${node.key} is empty`, 'Give it an expression, or remove it.'),
      node.children.length > 0,
    );
  if (condition.kind !== 'expression')
    return doubtful(
      rejected(
        node,
        `${node.key} takes an expression, and this is prose`,
        'Move the prose to WHEN, or write an expression with no quotes.',
      ),
      !/\s/.test(condition.text) || /\sin\s/.test(condition.text),
    );
  const name = namesRead(condition.expression).find((path) => OF_THE_TURN.includes(rootName(path)));
  return name
    ? rejected(node, `${node.key} may not read ${name}, which belongs to one turn`, 'Move that test to WHEN.')
    : [];
}

function inEntry(entry: Entry): Misreading[] {
  const { node, when, enabledWhen } = entry;
  const isStrict = (condition: Node): boolean => hasToken(textOf(condition)!, '===', '!==');
  return [
    inFailure(entry),
    inSwitch(enabledWhen),
    ...[when, enabledWhen].map((condition) =>
      condition && isStrict(condition) ? rejected(condition, '=== and !== are not operators', 'Write == or !=.') : [],
    ),
    ...[...node.children, ...keysOf(child(node, 'context'))]
      .filter((key) => isNamed(key, 'grant_memory'))
      .map((key) => rejected(key, `${key.key} is no longer a key`, 'Write memory_grants under CONTEXT.')),
  ].flat();
}

function inSection(section: Node, agent: Agent): Misreading[] {
  const { key = '' } = section;
  if (key === 'MODE' || key === 'ROUTING')
    return [
      doubtful(
        rejected(
          section,
          `${key} is no longer a section`,
          key === 'MODE' ? 'Remove it.' : 'Write its routes under HANDOFF.',
        ),
        key === 'ROUTING',
      ),
    ];
  if (key !== 'HANDOFF' && key !== 'DELEGATE') return [];
  const read = new Set(entriesIn(agent).map(({ line }) => line));
  return itemsOf(section)
    .filter((item) => !read.has(item.line) && descendants(item).some((line) => line.key !== undefined))
    .map((item) =>
      doubtful(rejected(item, `This ${key} entry names no target`, 'Start it with "- TO:" and the name of an agent.')),
    );
}

/** What the platform's compiler refuses in an agent's routes. */
export function rejectedIn(agent: Agent): Misreading[] {
  return [...entriesIn(agent).flatMap(inEntry), ...agent.sections.flatMap((section) => inSection(section, agent))];
}
