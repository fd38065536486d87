import type { Spec } from '../model/contract.js';
import type { Scan } from '../model/scan.js';

/** Scans a kind of agent that is a folder in a language of its own, and not a module. */
export interface ProjectScanner {
  at(root: string, cwd: string): Scan | Promise<Scan>;
  /** The project that a contract was completed from. */
  of(spec: Spec, cwd: string): Scan | Promise<Scan>;
}

interface ProjectKind {
  /** The root of each project in or under a folder. It loads no parser. */
  find(folder: string): Promise<string[]>;
  load(): Promise<{ default: ProjectScanner }>;
}

const KINDS: Partial<Record<Spec['agent']['framework'], ProjectKind>> = {
  rasa: {
    find: async (folder) => (await import('./rasa/project/files.js')).findProjects(folder),
    load: () => import('./rasa/scan.js'),
  },
  abl: {
    find: async (folder) => (await import('./abl/project/files.js')).findProjects(folder),
    load: () => import('./abl/scan.js'),
  },
};

/** For each project in or under a folder, a function that scans it. */
export async function projectsIn(folder: string, cwd: string): Promise<(() => Promise<Scan>)[]> {
  const found = Object.values(KINDS).map(async ({ find, load }) =>
    (await find(folder)).map((root) => async () => (await load()).default.at(root, cwd)),
  );
  return (await Promise.all(found)).flat();
}

/** The project that holds a file. `undefined` if the file is taken for a module. */
export async function scanOfProjectWith(file: string, cwd: string): Promise<Scan | undefined> {
  if (!/\.(abl|(agent|supervisor)\.ya?ml)$/.test(file)) return undefined;
  const { projectOf } = await import('./abl/project/files.js');
  return (await KINDS.abl!.load()).default.at(projectOf(file, cwd), cwd);
}

/** `undefined` if the contract's agent is a module. */
export function scanOfProject(spec: Spec, cwd: string): Promise<Scan> | undefined {
  return KINDS[spec.agent.framework]?.load().then((scanner) => scanner.default.of(spec, cwd));
}
