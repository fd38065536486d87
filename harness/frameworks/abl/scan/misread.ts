import { unique } from '../../../json/lists.js';
import { conditionOf, hasWords, type Expression } from '../project/condition.js';
import type { Node } from '../project/tree.js';
import type { Agent } from '../project/types.js';
import { entriesIn } from './grades.js';
import { comparisonOf, nameTested, operandsOf } from './logic.js';
import type { Misreading } from './settings-types.js';

type Fault = Omit<Misreading, 'file' | 'line'>;

const OPERATOR = /[=!<>]=?|&&|\|\||\bIS (?:NOT )?SET\b|\b(?:AND|OR|NOT|IN|contains|matches|startsWith|endsWith)\b|\(/;

/** The names in `x != ""` that nothing beside it shows to have a value. */
function unguarded(expression: Expression, guarded: (string | undefined)[]): string[] {
  if (expression.kind === 'or') return expression.operands.flatMap((part) => unguarded(part, guarded));
  if (expression.kind === 'and') {
    const parts = operandsOf(expression, 'and');
    const tested = parts.map((part) => (part.kind === 'name' ? part.path : nameTested(part)));
    return parts.flatMap((part) => unguarded(part, [...guarded, ...tested]));
  }
  const { path, operator, value } = comparisonOf(expression) ?? {};
  return operator === '!=' && value === '' && !guarded.includes(path) ? [path!] : [];
}

function faultsIn(node: Node, isSwitch: boolean, agent: Agent): Fault[] {
  const condition = conditionOf(node);
  if (condition.kind === 'empty') return [];
  if (condition.kind !== 'expression') {
    // Prose in a switch is rejected outright.
    if (isSwitch) return [];
    if (condition.kind === 'bare-prose')
      return [
        {
          what: 'This prose has no quotes and is read as the names of variables',
          effect: 'the route may never be taken',
          fix: 'Put the sentence in double quotes.',
        },
      ];
    return /(^|\s)in\s/.test(condition.text)
      ? [
          {
            what: 'This prose has the word "in", which some of the documents count as an operator',
            effect: 'it may be read as an expression that never matches',
            fix: 'Say it without "in".',
            isDoubtful: true,
          },
        ]
      : [];
  }
  const { text, expression, discarded } = condition;
  if (discarded)
    return [
      {
        what: `An unquoted // ends the condition and drops "${discarded}"`,
        effect: 'only what stands before it is tested',
        fix: 'Move a comment to a line of its own, and put a URL in quotes.',
      },
    ];
  const operator = expression.kind === 'unknown' && hasWords(text) ? OPERATOR.exec(text)?.[0] : undefined;
  if (operator)
    return [
      {
        what: `This reads as a sentence, but "${operator}" makes it an expression`,
        effect: 'no model is guided by it and the route may never be taken',
        fix: `Write quoted prose without "${operator}", or write an expression.`,
      },
    ];
  // A switch is off when a value is missing, and a value that starts as "" is not missing.
  const initial = agent.sources.flatMap(({ name, initial }) => (initial === undefined ? [] : name));
  return unique(isSwitch ? [] : unguarded(expression, ['input', ...initial])).map((name) => ({
    what: `${name} != "" is true while ${name} has no value`,
    effect: 'the customer is sent on before giving it',
    fix: `Write ${name} IS SET AND ${name} != "".`,
  }));
}

/** The conditions of an agent's routes that mean something other than they seem to. */
export function misreadIn(agent: Agent): Misreading[] {
  const at = (node: Node | undefined, isSwitch: boolean): Misreading[] =>
    node ? faultsIn(node, isSwitch, agent).map((fault) => ({ file: node.file, line: node.line, ...fault })) : [];
  return entriesIn(agent).flatMap(({ when, enabledWhen }) => [...at(when, false), ...at(enabledWhen, true)]);
}
