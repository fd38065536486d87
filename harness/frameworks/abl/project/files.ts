import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { globSync } from '../../../system/glob.js';

export function agentFiles(folder: string): string[] {
  const options = { cwd: folder, absolute: true, ignore: ['**/node_modules/**'], followSymbolicLinks: false };
  return globSync(['**/*.abl', '**/*.{agent,supervisor}.{yaml,yml}'], options).sort();
}

/** The nearest folder with a `project.json`, or else the one that holds `agents/`, or else the one that was scanned. */
export function rootOf(file: string, folder: string): string {
  const parents: string[] = [];
  for (let dir = dirname(file); relative(folder, dir) !== '' && dir !== dirname(dir); dir = dirname(dir))
    parents.push(dir);
  const exported = [...parents, folder].find((dir) => existsSync(join(dir, 'project.json')));
  const agents = parents.find((dir) => basename(dir) === 'agents');
  const hasOwn = (dir: string): boolean => globSync('*.abl', { cwd: dir }).length > 0;
  return exported ?? (agents && !hasOwn(folder) ? dirname(agents) : folder);
}

/** The root of the project that a scan of the working directory would count a file to. */
export function projectOf(file: string, cwd: string): string {
  const way = relative(cwd, file);
  if (!isAbsolute(way) && way.split(sep)[0] !== '..') return rootOf(file, cwd);
  return basename(dirname(file)) === 'agents' ? dirname(dirname(file)) : dirname(file);
}

/** The root of each ABL project in or under a folder. */
export function findProjects(folder: string): string[] {
  return [...new Set(agentFiles(folder).map((file) => rootOf(file, folder)))].sort();
}
