import { resolve } from 'node:path';
import { readProjectFile } from '../../../system/files.js';
import { BLOCK, FRONT_MATTER, lineOf } from '../project/skill.js';
import type { Skill, Written } from '../project/types.js';

const blanked = (text: string): string => text.replace(/[^\n]/g, '');

export function skillText({ file }: Skill, cwd: string): string {
  return readProjectFile(resolve(cwd, file), cwd);
}

/** The paragraphs of a skill that the model is given as they are: all but its front matter, blocks and comments. */
export function proseOf(skill: Skill, cwd: string): Written[] {
  const body = skillText(skill, cwd)
    .replace(FRONT_MATTER, (front, _open, _yaml, index) => (index === 0 ? blanked(front) : front))
    .replace(BLOCK, blanked)
    .replace(/<!--.*?-->/gs, blanked);
  return [...body.matchAll(/^.*\S.*(\n.*\S.*)*/gm)].map(({ 0: text, index }) => ({
    text,
    file: skill.file,
    line: lineOf(body, index),
  }));
}

export function linesOf({ text, file, line }: Written): Written[] {
  return text.split('\n').map((row, at) => ({ text: row, file, line: line + at }));
}
