import type { Routes } from '../../../model/contract.js';
import type { Agent, Entry, Project } from '../project/types.js';
import { switchOf, whenOf } from './conditions.js';
import { entriesIn, namesGiven } from './grades.js';
import { historySetup } from './history.js';
import { ignoredIn } from './ignored.js';
import { misreadIn } from './misread.js';
import { overlapsIn } from './overlap.js';
import { rejectedIn } from './rejected.js';
import type { RouteSettings, RouteSetup } from './settings-types.js';

/** The conditions, history and settings of a project's routes. */
export function settingsOf(project: Project, routes: Routes = {}): RouteSettings {
  const setupsIn = (agent: Agent): RouteSetup[] => {
    const overlaps = overlapsIn(agent);
    const context = { project, agent, inputs: routes.inputs };
    return entriesIn(agent).map((entry: Entry) => ({
      ...{ from: entry.from, to: entry.to.text, kind: entry.kind, file: entry.file, line: entry.line },
      when: entry.when && whenOf(entry.when, context),
      switch: entry.enabledWhen && switchOf(entry.enabledWhen, context),
      overlaps: overlaps.get(entry),
      setsValues: namesGiven(entry).length > entry.passes.length,
      history: entry.kind === 'handoff' ? historySetup(project, agent, entry, routes) : undefined,
    }));
  };
  return {
    routes: project.agents.flatMap(setupsIn),
    ignored: project.agents.flatMap(ignoredIn),
    rejected: project.agents.flatMap(rejectedIn),
    misread: project.agents.flatMap(misreadIn),
  };
}
