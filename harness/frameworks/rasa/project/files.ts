import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from '../../../system/glob.js';
import { goesRound } from '../../../system/links.js';

const NOT_SOURCE = ['node_modules', 'venv', 'site-packages', '__pycache__', 'snippets'].map((name) => `**/${name}/**`);

export function pythonFiles(folder: string, patterns: string[]): string[] {
  return globSync(patterns, { cwd: folder, absolute: true, ignore: NOT_SOURCE })
    .filter((file) => !goesRound(folder, file))
    .sort();
}

export function skillFiles(root: string): string[] {
  return globSync('skills/*/skill.md', { cwd: root, absolute: true }).sort();
}

/** The root of each Mantle project in or under a folder. Other kinds of agent have `skills/` too. */
export function findProjects(folder: string): string[] {
  const options = { cwd: folder, absolute: true, ignore: NOT_SOURCE, followSymbolicLinks: false };
  const roots = globSync('**/skills/*/skill.md', options).map((file) => dirname(dirname(dirname(file))));
  const isMantle = (root: string): boolean =>
    ['integrations.yml', 'agent.yml'].some((name) => existsSync(join(root, name)));
  return [...new Set(roots)].filter(isMantle).sort();
}
