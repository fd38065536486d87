import { resolve } from 'node:path';
import { filesATicket, isTransferToPerson } from '../../guess/transfer.js';
import { unique } from '../../json/lists.js';
import type { Site } from '../../model/scan.js';
import { textsInPython } from '../../scan/python/sentences.js';
import { readProjectFile, shownPath } from '../../system/files.js';
import type { ProjectScanner } from '../shared/descriptor.js';
import { withWritten } from '../shared/written.js';
import { readProject } from './project/index.js';
import { conversationWrites } from './project/memory.js';
import { PROJECT, type Field, type Project } from './project/types.js';
import { gatesOf, toolGates } from './scan/gates.js';
import { ignoredSettings } from './scan/ignored.js';
import { proseOf } from './scan/prose.js';
import { refusedSites } from './scan/refused.js';
import { repeatedWrites } from './scan/repeated.js';
import { offeredTools, type Offered } from './scan/tools.js';
import type { MemoryField, RasaScan, SkillTool } from './scan/types.js';
import { declaredUses, sitesOf, toolUses, type Use } from './scan/uses.js';

/** A tool that only files a ticket is the handoff if that is what its skills are for. */
function isTransfer({ tool: { name, description }, skills }: Offered): boolean {
  const isForHandoff = skills.length > 0 && skills.every(({ id }) => isTransferToPerson(id));
  return isTransferToPerson(name, description) || (isForHandoff && filesATicket(name));
}

function declaredField({ fact: key, file, line, scope, name, isPrivate }: Field, isFlat: boolean): MemoryField {
  const owner = { skill: scope, fullName: `${scope}.${name}`, isPrivate };
  return { key, file, line, isClosedToModel: scope === PROJECT, ...(scope !== PROJECT && !isFlat && { owner }) };
}

function scannedTool(project: Project, offered: Offered, isFlat: boolean): SkillTool {
  const { name, file, line } = offered.tool;
  const uses = toolUses(offered);
  return {
    ...{ name, file, line, framework: 'rasa', arguments: offered.tool.arguments },
    writes: sitesOf(project, uses, 'write', isFlat),
    reads: sitesOf(project, uses, 'read', isFlat),
    gates: toolGates(project, offered, isFlat),
    skills: offered.skills.map(({ id }) => id),
    aliases: offered.skills.map(({ id }) => `${id}.${name}`),
    // Where the data goes is not read from Python, so nothing is said to be in the payload.
    ...(isTransfer(offered) && { transfer: { exits: [], carries: [], unsent: [] } }),
  };
}

function seedsOf({ fields }: Project): Site[] {
  return fields.flatMap(({ fact: key, file, line, scope, attributes }): Site[] => {
    if (attributes.seed === true && scope === PROJECT) return [{ key, file, line }];
    return (attributes.initial_value ?? null) === null ? [] : [{ key, file, line, isFixed: true }];
  });
}

/** What a Mantle project could do to its memory. With `isFlat` there are no scopes, and so nothing is refused. */
export function scanProject(project: Project, cwd: string, isFlat = false): RasaScan {
  const offered = offeredTools(project, cwd);
  const tools = offered.map((each) => scannedTool(project, each, isFlat));
  const declared = declaredUses(project, cwd);
  const uses: Use[] = [...offered.flatMap(toolUses), ...declared];
  const escapes = offered.flatMap(({ tool }) => tool.escapes);
  const accessed = tools.flatMap(({ writes, reads }) => [...writes, ...reads]);
  const said = conversationWrites(project).map(({ field, at: { file, line } }) => ({ key: field.fact, file, line }));
  const variants = project.responses.flatMap((response) => response.variants);
  const prose = project.skills.flatMap((skill) => (skill.isDisabled ? [] : proseOf(skill, cwd)));
  const strings = unique(offered.map(({ tool }) => tool.file)).flatMap((file) =>
    textsInPython(readProjectFile(resolve(cwd, file), cwd), file),
  );
  return {
    tools,
    routes: [],
    unresolved: [...accessed.filter(({ key }) => key === null), ...escapes.map((place) => ({ key: null, ...place }))],
    outside: {
      reads: sitesOf(project, declared, 'read', isFlat),
      writes: [...sitesOf(project, declared, 'write', isFlat), ...said],
      seeds: seedsOf(project),
    },
    escapes,
    frameworks: ['rasa'],
    root: shownPath(cwd, project.root),
    texts: [...[...variants, ...prose].map(({ text, file, line }) => ({ text, file, line })), ...strings],
    declared: {
      fields: project.fields.map((field) => declaredField(field, isFlat)),
      gates: gatesOf(project, offered, isFlat),
      refused: isFlat ? [] : refusedSites(project, uses),
      repeated: isFlat ? [] : repeatedWrites(project, uses, cwd),
      ignored: withWritten(ignoredSettings(project, offered, cwd), cwd),
      hooks: project.hookFiles,
    },
  };
}

export default {
  at: (root, cwd) => scanProject(readProject(root, cwd), cwd),
  of: ({ project, agent }, cwd) => scanProject(project as Project, cwd, agent.memory === 'flat'),
} satisfies ProjectScanner<RasaScan>;
