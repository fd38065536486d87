import type { Scan, ScannedTool, Site, Transfer } from '../../model/scan.js';
import type { Draft, SourceCheck } from './rule.js';

/** A check that only reads the source. With a contract, the runs say the same thing with proof. */
export function withoutContract(check: (scan: Scan) => Draft[]): SourceCheck {
  return ({ spec, scan }) => (spec ? [] : check(scan));
}

export function transfersIn({ tools }: Scan): (ScannedTool & { transfer: Transfer })[] {
  return tools.flatMap((tool) => (tool.transfer ? { ...tool, transfer: tool.transfer } : []));
}

/** The tools that some entry file brings together with this one. */
export function toolsBeside({ tools }: Scan, tool: ScannedTool): ScannedTool[] {
  return tools.filter(
    ({ entries }) => !entries || !tool.entries || entries.some((file) => tool.entries!.includes(file)),
  );
}

/** Each key that the tools save, and where. */
export function savedBy(tools: ScannedTool[]): { key: string; tool: string; site: Site }[] {
  return tools.flatMap(({ name, writes }) =>
    writes.flatMap((site) => (site.key === null || site.clears ? [] : { key: site.key, tool: name, site })),
  );
}
