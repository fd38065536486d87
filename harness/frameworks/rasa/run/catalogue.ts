import type { JsonObject } from '../../../model/json.js';
import type { Project, Skill } from '../project/types.js';

/** A function under `@tool`, as the worker found it. */
export interface Listed {
  file: string;
  /** Its name in that file, which may have imported it. */
  key: string;
  name: string;
  /** The file that defines it. Absent, as is the schema, if `file` cannot be imported. */
  home?: string;
  schema?: JsonObject;
}

export interface Entry extends Listed {
  /** What a journey calls it. */
  title: string;
  /** Those in which it can run. */
  skills: Skill[];
}

/** Each tool that some skill can call. A skill's own tool hides a shared one of the same name. */
export function catalogueOf({ skills, sharedToolFiles }: Project, listed: Listed[]): Entry[] {
  const entries = new Map<string, Listed & { skills: Skill[] }>();
  for (const skill of skills.filter(({ isDisabled }) => !isDisabled)) {
    const own = listed.filter(({ file }) => skill.toolFiles.includes(file));
    const imported = listed.filter(
      ({ file, name }) => sharedToolFiles.includes(file) && skill.importTools.some(({ text }) => text === name),
    );
    for (const tool of new Map([...imported, ...own].map((each) => [each.name, each])).values()) {
      const id = `${tool.home ?? tool.file}#${tool.name}`;
      entries.set(id, { ...tool, skills: [...(entries.get(id)?.skills ?? []), skill] });
    }
  }
  const all = [...entries.values()];
  return all.flatMap((tool) =>
    all.some((other) => other !== tool && other.name === tool.name)
      ? tool.skills.map((skill) => ({ ...tool, title: `${skill.id}.${tool.name}`, skills: [skill] }))
      : { ...tool, title: tool.name },
  );
}
