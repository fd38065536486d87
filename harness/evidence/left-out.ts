import { unique } from '../json/lists.js';
import type { AgentSource } from '../model/contract.js';
import type { ToolsLeftOut } from '../model/report.js';
import type { Scan, ScannedTool } from '../model/scan.js';
import { isSameName } from '../text/words.js';

function fixFor({ handlers, tools }: AgentSource): string {
  if (handlers)
    return "If they are this agent's, add them to agent.handlers, or name their list in agent.tools instead.";
  if (tools) return "If they are this agent's, name a list that has them in agent.tools.";
  return "If they are this agent's, export them all from one file, and name that in agent.module.";
}

/** The scanned tools that are not among those which a run found. */
export function toolsLeftOut(agent: AgentSource, { tools }: Scan, run: string[]): ToolsLeftOut | undefined {
  // Two tools of one name are run as `export.tool`.
  const known = unique(run.flatMap((name) => [name, name.split('.').at(-1)!]));
  const isRun = ({ name, aliases = [] }: ScannedTool): boolean =>
    [name, ...aliases].some((each) => known.includes(each) || known.some((other) => isSameName(each, other)));
  const offered = tools.filter(({ kind }) => !kind);
  const names = unique(offered.flatMap((tool) => (isRun(tool) ? [] : tool.name))).sort();
  const of = unique(offered.map(({ name }) => name)).length;
  // With no name in common, the two are not known to be different tools.
  return names.length > 0 && names.length < of ? { names, of, fix: fixFor(agent) } : undefined;
}
