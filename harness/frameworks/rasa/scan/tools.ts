import { readPythonTools } from '../../../scan/python/index.js';
import type { Engine, PythonTool } from '../../../scan/python/types.js';
import type { Project, Skill } from '../project/types.js';

export const ENGINE: Engine = { package: 'rasa', raises: /RasaException|Memory\w+Error|AlreadySet/ };

/** A tool, and the skills in which it can run. A shared tool that nothing imports has none. */
export interface Offered {
  tool: PythonTool;
  skills: Skill[];
  isShared: boolean;
}

/** The shared tools, then each skill's own, which hide shared ones of the same name. */
export function offeredTools({ root, skills, sharedToolFiles }: Project, cwd: string): Offered[] {
  const tools = readPythonTools(
    [...sharedToolFiles, ...skills.flatMap(({ toolFiles }) => toolFiles)],
    root,
    cwd,
    ENGINE,
  );
  const owns = (skill: Skill, { path }: PythonTool): boolean => skill.toolFiles.includes(path);
  const imports = (skill: Skill, { name }: PythonTool): boolean =>
    skill.importTools.some(({ text }) => text === name) && !tools.some((own) => own.name === name && owns(skill, own));
  return tools.map((tool) => {
    const isShared = sharedToolFiles.includes(tool.path);
    return { tool, isShared, skills: skills.filter((skill) => (isShared ? imports : owns)(skill, tool)) };
  });
}
