import { misspelling } from '../../../guess/likely.js';
import type { IgnoredSetting } from '../../../model/scan.js';
import { BLOCK, frontMatterOf, lineOf } from '../project/skill.js';
import type { Project, Skill, Written } from '../project/types.js';
import type { Entry } from '../project/yaml.js';
import { isRemote } from './gates.js';
import { linesOf, proseOf, skillText } from './prose.js';
import type { Offered } from './tools.js';
import { responsesNamed } from './uses.js';

const FRONT_KEYS =
  'name description import_tools disabled requires complete_when hidden routing precondition utter tool_constraints'.split(
    ' ',
  );
const RAW_KEY = /(?<![\w.@{])session\.([A-Za-z_][\w-]*\.[A-Za-z_]\w*)/;
const CONDITION = /^\s*if:.*\b(session|memory)\./;
const INSTRUCTIONS = /^([ \t]*(?:- +)?)instructions:[ \t]*[|>].*$/gm;

function inFrontMatter(front: Entry): IgnoredSetting[] {
  const misspelt = front.entries.flatMap(({ key, place }) => {
    const meant = FRONT_KEYS.includes(key) ? undefined : misspelling(key, FRONT_KEYS);
    if (!meant) return [];
    return {
      ...place,
      what: `The engine ignores the unknown key ${key}`,
      effect: 'nothing in it applies',
      fix: `Write ${meant}.`,
    };
  });
  const unconfirmed = front
    .at('tool_constraints')
    .items.flatMap(({ entries }) => entries)
    .flatMap((tool) => {
      const confirmation = tool.at('requires_confirmation');
      if (confirmation.entries.length === 0 || confirmation.at('enabled').written) return [];
      return {
        ...confirmation.place,
        what: 'requires_confirmation is off unless it is enabled',
        effect: `${tool.key} runs without the customer being asked`,
        fix: 'Add enabled: true.',
      };
    });
  return [...misspelt, ...unconfirmed];
}

/** The lines of each step's `instructions`, which are those that are indented further than the key. */
function instructionLines(text: string, file: string): Written[] {
  return [...text.matchAll(BLOCK)].flatMap(({ 0: block, index: start }) =>
    [...block.matchAll(INSTRUCTIONS)].flatMap(({ 1: indent, index }) => {
      const lines = linesOf({ text: block.slice(index), file, line: lineOf(text, start + index) }).slice(1);
      return lines.slice(
        0,
        lines.findIndex((row) => /\S/.test(row.text.slice(0, indent!.length + 1))),
      );
    }),
  );
}

function inBody(skill: Skill, text: string, cwd: string): IgnoredSetting[] {
  const prose = proseOf(skill, cwd).flatMap(linesOf);
  const indented = instructionLines(text, skill.file).filter((row) => CONDITION.test(row.text));
  return [
    ...indented.map(({ file, line }) => ({
      ...{ file, line },
      what: "An if: inside a step's instructions is plain text",
      effect: 'the model is told what follows whether or not the condition holds',
      fix: 'Branch with next, or move it to the first line of a paragraph outside the block.',
    })),
    ...prose.flatMap(({ text: row, file, line }) => {
      const [raw, key] = (!CONDITION.test(row) && RAW_KEY.exec(row)) || [];
      if (!raw) return [];
      return {
        file,
        line,
        what: `${raw} is not filled in where it is prose`,
        effect: 'the model never sees its value there',
        fix: `Write @memory.${key}.`,
      };
    }),
  ];
}

function unmatched(project: Project, skill: Skill, offered: Offered[]): IgnoredSetting[] {
  const names = (tools: Offered[]): string[] => tools.map(({ tool }) => tool.name);
  const own = names(offered.filter(({ skills }) => skills.includes(skill)));
  const shared = names(offered.filter(({ isShared }) => isShared));
  const imported = skill.importTools.map(({ text }) => text);
  const responses = project.responses.map(({ name }) => name);
  const missing = (
    { text, file, line }: Written,
    known: string[],
    what: string,
    effect: string,
    fix: string,
  ): IgnoredSetting => {
    const meant = misspelling(text, known);
    return { file, line, what, effect, fix: meant ? `Write ${meant}.` : fix };
  };
  const imports = skill.importTools.filter(({ text }) => !text.startsWith('mcp/') && !own.includes(text));
  const constraints = skill.constraints.filter(
    ({ tool }) => ![...own, ...imported].includes(tool) && !isRemote(skill, tool),
  );
  // A step's action may be one of the engine's own, and so may a response that is not named as a project's are.
  const unsent = responsesNamed(skill).filter(({ text }) => text.startsWith('utter_') && !responses.includes(text));
  return [
    ...imports.map((name) =>
      missing(
        name,
        shared,
        `${skill.id} imports ${name.text}, which is no tool in tools/`,
        'the model cannot call it',
        'Define it there, or remove the import.',
      ),
    ),
    ...constraints.map(({ tool, ...place }) => {
      const fix = shared.includes(tool) ? 'Add it to import_tools.' : 'Name one of its tools, or remove the entry.';
      return missing(
        { text: tool, ...place },
        own,
        `${skill.id} has no tool ${tool}`,
        'this constraint guards nothing',
        fix,
      );
    }),
    ...unsent.map((name) =>
      missing(
        name,
        responses,
        `No responses.yml in the project has ${name.text}`,
        'the customer is not told it',
        'Add the response.',
      ),
    ),
  ];
}

/** What one `skill.md` says that the engine passes over. */
export function ignoredInSkill(project: Project, skill: Skill, offered: Offered[], cwd: string): IgnoredSetting[] {
  const text = skillText(skill, cwd);
  return [
    ...inFrontMatter(frontMatterOf(text, skill.file)),
    ...unmatched(project, skill, offered),
    ...inBody(skill, text, cwd),
  ];
}
