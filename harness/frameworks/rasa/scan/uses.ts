import { join } from 'node:path';
import { unique } from '../../../json/lists.js';
import type { Site } from '../../../model/scan.js';
import type { PythonSite } from '../../../scan/python/types.js';
import { fieldFor, withoutRoot } from '../project/memory.js';
import { MENTION } from '../project/skill.js';
import { PROJECT, type Project, type Response, type Skill, type Written } from '../project/types.js';
import { readYaml } from '../project/yaml.js';
import { skillText } from './prose.js';
import type { Offered } from './tools.js';

/** A read or a write as it is written, with the skills that may be active then. */
export interface Use {
  access: 'read' | 'write';
  site: PythonSite;
  /** Empty if it is not known. */
  skills: Skill[];
  /** Absent if it is in YAML or Markdown. */
  offered?: Offered;
}

const PLACEHOLDER = /(?<!\{)\{([A-Za-z_]\w*(?=\})|(?:session|memory)\.[\w-]+\.\w+)(?:\.\w+)*\}/g;

/** The engine keeps these fields, and those of the skills that it brings along. */
export function isEngineKey(project: Project, key: string): boolean {
  return /^(system|(default|builtin)_\w+)\./.test(withoutRoot(key)) && !fieldFor(project, key, undefined);
}

/** The facts that a key means in a skill. One that means no field there is named after those that it was meant for. */
export function factsOf(project: Project, key: string, skill: string | undefined, isFlat: boolean): string[] {
  const field = fieldFor(project, key, skill);
  if (field) return [field.fact];
  const written = withoutRoot(key);
  const name = written.slice(written.indexOf('.') + 1);
  const namesakes = project.fields.filter((other) => other.name === name);
  if (isFlat || namesakes.length === 0) return [name];
  return name === written ? namesakes.map(({ fact }) => fact) : [written];
}

export function sitesOf(project: Project, uses: Use[], wanted: Use['access'], isFlat: boolean): Site[] {
  return uses.flatMap(({ access, site: { key, file, line, prefix, clears, isFixed }, skills }): Site[] => {
    if (access !== wanted || (key !== null && isEngineKey(project, key))) return [];
    const rest = { file, line, ...(clears && { clears }), ...(isFixed && { isFixed }) };
    if (key === null) return [{ key, ...rest, ...(prefix && { prefix }) }];
    const active = skills.length > 0 ? skills.map(({ id }) => id) : [undefined];
    const facts = unique(active.flatMap((skill) => factsOf(project, key, skill, isFlat)));
    return facts.map((fact) => ({ key: fact, ...rest, ...(fact !== key && { spelling: key }) }));
  });
}

export function toolUses(offered: Offered): Use[] {
  const { tool, skills } = offered;
  return [
    ...tool.writes.map((site): Use => ({ access: 'write', site, skills, offered })),
    ...tool.reads.map((site): Use => ({ access: 'read', site, skills, offered })),
  ];
}

/** Each place where a skill names a response. */
export function responsesNamed({ constraints, steps, utterances }: Skill): Written[] {
  return [
    ...constraints.flatMap(({ confirmation, onSuccess, onFailure }) => [
      confirmation?.ask,
      confirmation?.denial,
      onSuccess,
      onFailure,
    ]),
    ...[...steps, ...utterances].map(({ response }) => response),
  ].filter((name) => name !== undefined);
}

const readOf = ({ text: key, file, line }: Written, skills: Skill[]): Use => ({
  access: 'read',
  site: { key, file, line, arms: [] },
  skills,
});

function keysMatching(pattern: RegExp, written: Written | undefined): Written[] {
  return written ? [...written.text.matchAll(pattern)].map(([, key]) => ({ ...written, text: withoutRoot(key!) })) : [];
}

function responseReads(project: Project, { name, skill: owner, variants }: Response): Use[] {
  const senders = project.skills.filter((skill) => responsesNamed(skill).some(({ text }) => text === name));
  const skills = senders.length > 0 ? senders : project.skills.filter(({ id }) => id === owner);
  // The engine fills in the placeholders of its own responses, which a project may reword.
  const isField = ({ text }: Written): boolean =>
    senders.length > 0 || text.includes('.') || project.fields.some((field) => field.name === text);
  return variants
    .flatMap((variant) => [...keysMatching(PLACEHOLDER, variant), ...keysMatching(MENTION, variant.condition)])
    .filter(isField)
    .map((key) => readOf(key, skills));
}

function skillUses(skill: Skill, cwd: string): Use[] {
  const lines = skillText(skill, cwd).split('\n');
  const isLive = ({ text, line }: Written): boolean => lines[line - 1]!.replace(/(^|\s)#.*/, '').includes(text);
  const writes = skill.steps.flatMap(({ sets }) => sets);
  return [
    ...skill.mentions.filter(isLive).map((key) => readOf(key, [skill])),
    ...writes.map(({ text: key, file, line, value }): Use => ({
      access: 'write',
      site: { key, file, line, value, arms: [], ...(value === null ? { clears: true } : { isFixed: true }) },
      skills: [skill],
    })),
  ];
}

/** What conditions, tokens and placeholders read, and what `set_memory` steps write. */
export function declaredUses(project: Project, cwd: string): Use[] {
  const preconditions = readYaml(join(project.root, 'agent.yml'), cwd).at('orchestrator').at('preconditions').entries;
  const isOn = ({ skill }: Response): boolean =>
    !project.skills.find(({ id }) => id === (skill ?? PROJECT))?.isDisabled;
  return [
    ...project.skills.flatMap((skill) => (skill.isDisabled ? [] : skillUses(skill, cwd))),
    ...project.responses.filter(isOn).flatMap((response) => responseReads(project, response)),
    ...preconditions
      .flatMap((entry) => keysMatching(MENTION, entry.at('satisfied_when').written))
      .map((key) => readOf(key, [])),
  ];
}
