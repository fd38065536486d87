import { overlapsAny } from '../../json/path.js';
import type { SourceEvidence } from '../../model/evidence.js';
import type { Scan, ScannedTool, Site, Transfer } from '../../model/scan.js';
import { coveredBy } from '../../notation/fact-name.js';
import { scannedTool } from './places.js';

/** Whether a fact that the scan would warn of is left alone by the contract, and was met by no run that could judge it. */
export function unsettled({ spec, paths = [], exploration }: SourceEvidence): (fact: string) => boolean {
  if (!spec) return () => true;
  const declared = [
    ...spec.secrets,
    ...Object.keys(spec.internal),
    ...Object.values(spec.questions).map(({ fact }) => fact),
  ];
  const bare = (fact: string): string => fact.replace(/\)$/, '');
  const isMet = overlapsAny([
    ...declared.map(bare),
    ...paths.flatMap(({ accounts }) => accounts.map(({ fact }) => bare(fact))),
    ...[...paths.flatMap(({ handoff, writes }) => (handoff ? writes : [])), ...(exploration?.writes ?? [])].map(
      ({ key }) => key,
    ),
    ...paths.flatMap(({ steps }) =>
      steps.flatMap((step) =>
        'tool' in step ? Object.keys(step.args ?? {}).map((name) => `${step.tool}(${name}`) : [],
      ),
    ),
  ]);
  return (fact) => !coveredBy(declared, fact) && !isMet(bare(fact));
}

/** Whether a run has judged what this transfer sends. */
export function wasHandedOffBy({ paths = [], scan }: SourceEvidence, tool: ScannedTool): boolean {
  return paths.some(({ handoff }) => handoff && scannedTool({ scan }, handoff.tool)?.name === tool.name);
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
