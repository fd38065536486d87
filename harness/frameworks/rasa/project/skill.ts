import { basename, dirname } from 'node:path';
import { readProjectFile, shownPath } from '../../../system/files.js';
import { pythonFiles } from './files.js';
import type { BlockStep, Constraint, Skill, Written } from './types.js';
import { parseYaml, type Entry } from './yaml.js';

export const FRONT_MATTER = /^(\s*---[ \t]*\n)(.*?)^---[ \t]*$/ms;
export const BLOCK = /^[ \t]*:::[ \t]*ordered_block\b([^\n]*)\n(.*?)^[ \t]*:::[ \t]*$/gms;
export const MENTION = /(?<![\w.])(?:session|memory)\.([A-Za-z_][\w-]*\.[A-Za-z_]\w*)/g;

export const lineOf = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

const CALL = /(?:@skill\.|\bcall:\s*["']?)([\w-]+)/g;
const LINK = /\blink:\s*["']?([\w-]+)/g;

/** A gate that is written as a map or a list is still a gate, though it has no text that can be read. */
function gateOf(owner: Entry): Written | undefined {
  const { written, value = null, place } = owner.at('requires');
  return written ?? (value === null ? undefined : { text: '', ...place });
}

function constraintOf(entry: Entry): Constraint {
  const confirmation = entry.at('requires_confirmation');
  return {
    tool: entry.key,
    ...entry.place,
    requires: gateOf(entry),
    confirmation:
      confirmation.isTrue || confirmation.at('enabled').isTrue
        ? {
            ask: confirmation.at('utter_for_confirmation').written,
            denial: confirmation.at('utter_on_user_denial').written,
          }
        : undefined,
    onSuccess: entry.at('on_success').written,
    onFailure: entry.at('on_failure').written,
  };
}

function stepsOf(steps: Entry, block: string): BlockStep[] {
  return steps.items.flatMap((step) => {
    const [memory, next] = [step.at('set_memory'), step.at('next')];
    const response = ['action', 'utter', 'utterance'].map((key) => step.at(key).written).find(Boolean);
    const own: BlockStep = {
      block,
      ...step.place,
      tool: step.at('execute_tool').written,
      sets: [memory, ...memory.items]
        .flatMap(({ entries }) => entries)
        .map(({ key, place, value = null }) => ({ text: key, ...place, value })),
      collect: step.at('collect').written,
      response: response?.text === 'action_listen' ? undefined : response,
      jumps: next.value !== undefined,
    };
    // A branch may hold steps of its own.
    const branches = next.items.flatMap((branch) => [branch.at('then'), branch.at('else')]);
    return [own, ...branches.flatMap((branch) => stepsOf(branch, block))];
  });
}

/** The front matter of a `skill.md`, which is empty if the file does not begin with one. */
export function frontMatterOf(text: string, file: string): Entry {
  const match = FRONT_MATTER.exec(text);
  return match?.index === 0 ? parseYaml(match[2]!, file, lineOf(text, match[1]!.length)) : parseYaml('', file);
}

export function readSkill(path: string, cwd: string): Skill {
  const [text, file] = [readProjectFile(path, cwd), shownPath(cwd, path)];
  const front = frontMatterOf(text, file);
  const [constraints, done] = [front.at('tool_constraints'), front.at('complete_when')];
  const named = (pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, id]) => id!);
  return {
    id: basename(dirname(path)),
    ...{ file, line: 1 },
    isDisabled: front.at('disabled').isTrue,
    requires: gateOf(front),
    // Only a model can judge `criteria`.
    completeWhen: done.at('criteria').value ? undefined : (done.written ?? done.at('condition').written),
    calls: named(CALL),
    links: named(LINK),
    importTools: front.at('import_tools').items.flatMap(({ written }) => written ?? []),
    toolFiles: pythonFiles(dirname(path), ['tools.py', 'tools/*.py']),
    constraints: [constraints, ...constraints.items].flatMap(({ entries }) => entries.map(constraintOf)),
    steps: [...text.matchAll(BLOCK)].flatMap(({ 1: head, 2: body, index }) =>
      stepsOf(parseYaml(body!, file, lineOf(text, index) + 1).at('steps'), /id=["']?([\w-]+)/.exec(head!)?.[1] ?? ''),
    ),
    utterances: front
      .at('utter')
      .items.flatMap(({ entries }) => entries)
      .map((entry) => ({ response: { text: entry.key, ...entry.place }, when: entry.at('when').written })),
    mentions: [...text.matchAll(MENTION)].map(({ 1: key, index }): Written => ({
      text: key!,
      file,
      line: lineOf(text, index),
    })),
  };
}
