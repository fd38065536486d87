import { namesAPermission } from '../../../guess/keys.js';
import { unique } from '../../../json/lists.js';
import { conditionOf, partsOf, type Expression } from '../project/condition.js';
import { namesIn, textOf, unquoted, type Node } from '../project/tree.js';
import type { Agent, Project } from '../project/types.js';
import { gradeOf } from './grades.js';
import { choiceOf, comparisonOf, expressionOf, isAlwaysFalse, nameTested, namesRead, namesUnlike } from './logic.js';
import type { RouteCondition, RouteSwitch } from './settings-types.js';

const UNKNOWN: Expression = { kind: 'unknown' };

interface Context {
  project: Project;
  agent: Agent;
  inputs?: readonly string[];
}

/** The categories of `INTENTS`, or nothing if the agent has no such section. */
function intentsOf({ sections }: Agent): string[] | undefined {
  const lists = sections.filter(({ key }) => key === 'INTENTS');
  const named = ({ key, raw, isItem }: Node): string[] => (isItem ? [] : [key ?? unquoted(raw.split(':')[0]!)]);
  return lists.length > 0
    ? lists.flatMap((list) => [...namesIn(list).map(({ text }) => text), ...list.children.flatMap(named)])
    : undefined;
}

function described(node: Node, { project, agent, inputs }: Context): RouteCondition {
  const expression = expressionOf(node) ?? UNKNOWN;
  const intents = intentsOf(agent);
  const categories = partsOf(expression)
    .map(choiceOf)
    .flatMap((choice) => (choice?.path === 'intent.category' ? choice.values : []))
    .filter((value) => typeof value === 'string');
  return {
    ...{ file: node.file, line: node.line, text: textOf(node)! },
    isAlwaysFalse: isAlwaysFalse(expression),
    unsourced: namesRead(expression).filter((name) => gradeOf(project, agent, name, inputs) === 'none'),
    unknownIntents: intents ? unique(categories).filter((category) => !intents.includes(category)) : [],
  };
}

/** A `WHEN` with nothing after it is no condition. */
export function whenOf(node: Node, context: Context): RouteCondition | undefined {
  return conditionOf(node).kind === 'empty' && node.children.length === 0 ? undefined : described(node, context);
}

/** The name that `x IS NOT SET`, `x == null` or `x != true` allows to be missing. */
function allowedMissing(expression: Expression): string | undefined {
  if (expression.kind === 'not') return nameTested(expression.operand);
  const { path, operator, value } = comparisonOf(expression) ?? {};
  return (operator === '==' && value === null) || (operator === '!=' && value === true) ? path : undefined;
}

export function switchOf(node: Node, context: Context): RouteSwitch {
  const expression = expressionOf(node) ?? UNKNOWN;
  const names = namesRead(expression);
  const allowed = partsOf(expression).map(allowedMissing);
  const hasInitial = (name: string): boolean =>
    context.agent.sources.some((source) => source.name === name && unquoted(source.initial ?? '') !== '');
  const needs = names.filter((name) => !allowed.includes(name) && !hasInitial(name));
  return {
    ...described(node, context),
    needs,
    disputed: needs.filter((name) => namesUnlike(expression, false).includes(name)),
    untrusted: names.filter((name) => name.startsWith('_metadata.') && namesAPermission(name)),
  };
}
