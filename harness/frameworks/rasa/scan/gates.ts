import type { Json } from '../../../model/json.js';
import type { DeclaredGate, Site } from '../../../model/scan.js';
import { holds, keysIn, neededKeys, parseCondition, type Condition } from '../project/condition.js';
import { fieldFor } from '../project/memory.js';
import { callerOf } from '../project/steps.js';
import type { Project, Skill, Written } from '../project/types.js';
import type { Offered } from './tools.js';
import { factsOf, isEngineKey } from './uses.js';

type Needed = Site & { key: string };

/** Whether a condition is false while a key has this value, whatever the others hold. */
function failsWith(condition: Condition, key: string, value: Json): boolean {
  const fails = (operand: Condition): boolean => failsWith(operand, key, value);
  if (condition.kind === 'and') return condition.operands.some(fails);
  if (condition.kind === 'or') return condition.operands.every(fails);
  return keysIn(condition).every((other) => other === key) && holds(condition, () => value) === false;
}

/** The facts that must be written for a `requires` to hold. An initial value that satisfies it needs no write. */
function needed(project: Project, requires: Written | undefined, isFlat: boolean): Needed[] {
  if (!requires) return [];
  const condition = parseCondition(requires.text, project.settings);
  const initial = (key: string): Json => fieldFor(project, key, undefined)?.attributes.initial_value ?? null;
  return neededKeys(condition)
    .filter((key) => !isEngineKey(project, key) && failsWith(condition, key, initial(key)))
    .map((key) => ({ key: factsOf(project, key, undefined, isFlat)[0]!, file: requires.file, line: requires.line }));
}

/** What a tool needs in every skill that offers it. */
export function toolGates(project: Project, { tool, skills }: Offered, isFlat: boolean): Site[] {
  const [first = [], ...others] = skills.map(({ requires, constraints }) =>
    [requires, ...constraints.filter((each) => each.tool === tool.name).map((each) => each.requires)].flatMap((text) =>
      needed(project, text, isFlat),
    ),
  );
  return first.filter(({ key }) => others.every((gates) => gates.some((gate) => gate.key === key)));
}

export function gatesOf(project: Project, offered: Offered[], isFlat: boolean): DeclaredGate[] {
  return project.skills
    .filter(({ isDisabled }) => !isDisabled)
    .flatMap((skill) => {
      const own = offered.filter(({ skills }) => skills.includes(skill));
      const names = (tool: string): string[] => [tool, `${skill.id}.${tool}`];
      const ofSkill = needed(project, skill.requires, isFlat).map((gate) => {
        const caller = callerOf(project.skills, skill);
        return {
          ...gate,
          closes: `the skill ${skill.id}`,
          tools: own.flatMap(({ tool }) => names(tool.name)),
          unless: caller && `the call from the skill ${caller} skips the gate, which the engine does not document`,
        };
      });
      const ofTools = skill.constraints.flatMap(({ tool, requires }) => {
        const isElsewhere = offered.some(
          (other) => other.tool.name === tool && other.skills.some((each) => each !== skill),
        );
        const closes = isElsewhere ? `${tool} in ${skill.id}` : tool;
        const isReal = own.some((each) => each.tool.name === tool) || isRemote(skill, tool);
        return isReal ? needed(project, requires, isFlat).map((gate) => ({ ...gate, closes, tools: names(tool) })) : [];
      });
      return [...ofSkill, ...ofTools];
    });
}

/** How a constraint spells a tool from `mcp/<server>:<tool>` is not documented, so any name that ends as it does counts. */
export function isRemote({ importTools }: Skill, tool: string): boolean {
  return importTools.some(
    ({ text }) => text.startsWith('mcp/') && (!/:[\w-]+$/.test(text) || tool.endsWith(text.split(':').at(-1)!)),
  );
}
