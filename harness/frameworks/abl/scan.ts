import type { Routes } from '../../model/contract.js';
import { shownPath } from '../../system/files.js';
import type { ProjectScanner } from '../shared/descriptor.js';
import { withWritten } from '../shared/written.js';
import { readProject } from './project/index.js';
import type { Project } from './project/types.js';
import { networkOf } from './scan/network.js';
import { routeOf } from './scan/routes.js';
import { settingsOf } from './scan/settings.js';
import type { AblScan } from './scan/types.js';
import { unreadIn } from './scan/unread.js';

/** What an ABL project says of its routes. `routes` is the contract's field of that name. */
export function scanProject(project: Project, cwd: string, routes: Routes = {}): AblScan {
  const { agents, root } = project;
  const settings = settingsOf(project, routes);
  return {
    tools: [],
    routes: agents.flatMap(({ handoffs }) => handoffs.map((entry) => routeOf(entry, routes))),
    delegates: agents.flatMap(({ delegates }) => delegates.map((entry) => routeOf(entry, routes))),
    agents: agents.map(({ name, file, line }) => ({ name, file, line })),
    network: networkOf(project, cwd, routes),
    routeSettings: {
      ...settings,
      ignored: withWritten(settings.ignored, cwd),
      rejected: withWritten(settings.rejected, cwd),
      misread: withWritten(settings.misread, cwd),
    },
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
} satisfies ProjectScanner<AblScan>;
