import type { Routes } from '../../model/contract.js';
import type { Scan } from '../../model/scan.js';
import { shownPath } from '../../system/files.js';
import type { ProjectScanner } from '../projects.js';
import { readProject } from './project/index.js';
import type { Project } from './project/types.js';
import { networkOf } from './scan/network.js';
import { routeOf } from './scan/routes.js';
import { settingsOf } from './scan/settings.js';
import { unreadIn } from './scan/unread.js';

/** What an ABL project says of its routes. `routes` is the contract's field of that name. */
export function scanProject(project: Project, cwd: string, routes: Routes = {}): Scan {
  const { agents, root } = project;
  return {
    tools: [],
    routes: agents.flatMap(({ handoffs }) => handoffs.map((entry) => routeOf(entry, routes))),
    delegates: agents.flatMap(({ delegates }) => delegates.map((entry) => routeOf(entry, routes))),
    agents: agents.map(({ name, file, line }) => ({ name, file, line })),
    network: networkOf(project, cwd, routes),
    routeSettings: settingsOf(project, routes),
    unread: unreadIn(project, cwd),
    unresolved: [],
    outside: { reads: [], writes: [], seeds: [] },
    escapes: [],
    frameworks: ['abl'],
    root: shownPath(cwd, root),
  };
}

export default {
  at: (root, cwd) => scanProject(readProject(root, cwd), cwd),
  of: ({ project, routes }, cwd) => scanProject(project as Project, cwd, routes),
} satisfies ProjectScanner;
