import { dirname, join, resolve } from 'node:path';
import type { IgnoredSetting, Place } from '../../../model/scan.js';
import { shownPath } from '../../../system/files.js';
import { fieldFor } from '../project/memory.js';
import { codeOf, toolsDefinedIn } from '../project/python.js';
import { lineOf } from '../project/skill.js';
import { PROJECT, type Project, type Skill } from '../project/types.js';
import { isAtLeast } from '../project/version.js';
import { readYaml } from '../project/yaml.js';
import { ignoredInSkill } from './ignored-skill.js';
import type { Offered } from './tools.js';

const TOP_LEVEL = {
  tool_timeout: 'a tool is stopped after the default 10 seconds',
  rules: 'the model is never told these rules',
};
// A statement of its own: not after an open bracket, a comma or a backslash, which would make it part of another.
const UNAWAITED = /(?<![([,\\]\s*)^[ \t]+context\.send\(/gm;

function inAgent({ root }: Project, cwd: string): IgnoredSetting[] {
  const file = readYaml(join(root, 'agent.yml'), cwd);
  return Object.entries(TOP_LEVEL).flatMap(([key, effect]) => {
    const { value, place } = file.at('agent').at(key);
    if ((value ?? null) === null) return [];
    return {
      ...place,
      what: `The engine ignores ${key} under agent`,
      effect: file.at(key).value === undefined ? effect : 'only the top-level one applies',
      fix: `Move ${key} to the top level of the file.`,
    };
  });
}

function inMemory(skill: Skill, cwd: string): IgnoredSetting[] {
  const file = readYaml(join(dirname(resolve(cwd, skill.file)), 'memory.yml'), cwd);
  const stray = [
    ...file.entries.filter(({ key }) => !['schema', 'access'].includes(key)),
    ...file.at('schema').entries.filter(({ key }) => !['public', 'private'].includes(key)),
  ];
  // A misplaced or misspelt group holds fields, and a field has a type.
  const fields = stray.flatMap((entry) => [entry, ...entry.entries]).filter((entry) => entry.at('type').written);
  const access = file.at('access');
  return [
    ...fields.map(({ key, place }) => ({
      ...{ key, ...place },
      what: `${key} is not under schema, then public or private`,
      effect: `${skill.id} has no such field`,
      fix: 'Move it under one of those.',
    })),
    ...(access.entries.length > 0 ? [access.place] : []).map((place) => ({
      ...place,
      what: 'The engine no longer enforces an access block',
      effect: 'it protects nothing',
      fix: 'Remove it, and put what other skills must not read under private.',
    })),
  ];
}

/** The ways of asking the model to set a project field, which it never may. */
function closedToModel(project: Project): IgnoredSetting[] {
  const isRejected = project.pin !== undefined && isAtLeast(project.pin, '3.20.0.dev6');
  const closed = (key: string, { file, line }: Place, setting: string, fails: boolean): IgnoredSetting => ({
    ...{ key, file, line },
    what: `${setting} does not let the model set ${key}, a project field`,
    effect: fails ? 'the project will not train' : 'what the customer says is not saved there',
    fix: "Declare the field in a skill's memory.yml, or have a tool write it.",
  });
  const settable = project.fields.filter(
    ({ scope, attributes }) => scope === PROJECT && attributes.llm_settable === true,
  );
  const collected = project.skills.flatMap(({ id, steps, isDisabled }) =>
    steps.flatMap(({ collect }) => {
      const field = collect && !isDisabled ? fieldFor(project, collect.text, id) : undefined;
      return field?.scope === PROJECT && !settable.includes(field)
        ? closed(field.fact, collect!, 'collect', isRejected)
        : [];
    }),
  );
  return [...settable.map((field) => closed(field.fact, field, 'llm_settable', isRejected)), ...collected];
}

function unawaited(path: string, cwd: string): IgnoredSetting[] {
  const code = codeOf(path, cwd);
  return [...code.matchAll(UNAWAITED)].map(({ index }) => ({
    ...{ file: shownPath(cwd, path), line: lineOf(code, index), isInferred: true },
    what: 'context.send is not awaited',
    effect: 'the customer is not sent the message',
    fix: 'Put await before it.',
  }));
}

function notAsync(path: string, cwd: string): IgnoredSetting[] {
  return toolsDefinedIn(path, cwd)
    .filter(({ isSync }) => isSync)
    .map(({ text, file, line }) => ({
      ...{ file, line },
      what: `The engine runs only async tools, and ${text} is not one`,
      effect: 'no customer gets what it does',
      fix: 'Write async def.',
    }));
}

/** A nested tool that some tool file imports is offered by that file. */
function notLoaded({ nestedTools }: Project, offered: Offered[]): IgnoredSetting[] {
  return nestedTools
    .filter(({ text, file }) => !offered.some(({ tool }) => tool.name === text && tool.file === file))
    .map(({ text, file, line }) => ({
      ...{ file, line },
      what: 'The engine does not look in the folders under tools/',
      effect: `the model is never offered this ${text}`,
      fix: 'Move its file up into tools/, or import it in a file there.',
    }));
}

/** What a project says that its engine passes over. */
export function ignoredSettings(project: Project, offered: Offered[], cwd: string): IgnoredSetting[] {
  const skills = project.skills.filter(({ isDisabled }) => !isDisabled);
  return [
    ...inAgent(project, cwd),
    ...closedToModel(project),
    ...skills.flatMap((skill) => [...inMemory(skill, cwd), ...ignoredInSkill(project, skill, offered, cwd)]),
    ...[...project.sharedToolFiles, ...skills.flatMap(({ toolFiles }) => toolFiles)].flatMap((path) => [
      ...unawaited(path, cwd),
      ...notAsync(path, cwd),
    ]),
    ...notLoaded(project, offered),
  ];
}
