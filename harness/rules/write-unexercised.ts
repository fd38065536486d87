import { firstOfEach } from '../json/lists.js';
import { isUnder, overlaps } from '../json/path.js';
import type { Evidence } from '../model/evidence.js';
import type { Site } from '../model/scan.js';
import { scannedTool } from './shared/places.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';

/**
 * A write such as `account: state.account` changes nothing. Its line ran if the tool was seen to read that key, and
 * reads it nowhere else.
 */
function handsOn(evidence: Evidence, tool: string, { key, file, line }: Site): boolean {
  const reads = scannedTool(evidence, tool)!.reads.filter((read) => read.key !== null && overlaps(read.key, key!));
  return (
    reads.length > 0 &&
    reads.every((read) => read.file === file && read.line === line) &&
    evidence.paths.some((path) => path.reads.some((read) => read.tool === tool && read.key === key))
  );
}

export const writeUnexercised: Rule<'write-unexercised'> = {
  id: 'write-unexercised',
  severity: 'advice',
  description: 'Nothing shows whether the desk would get the value.',
  needs: 'runs',
  check: (evidence) =>
    (evidence.agent?.tools ?? []).flatMap(({ name }) => {
      const seen = [...evidence.paths, evidence.exploration]
        .flatMap((run) => run?.writes ?? [])
        .filter(({ tool }) => tool === name);
      const sites = scannedTool(evidence, name)?.writes ?? [];
      const transcriptKey = evidence.agent?.transcriptKey;
      const missed = sites
        .filter(({ key, clears }) => key !== null && !clears && !seen.some((write) => overlaps(write.key, key)))
        .filter((site) => !(transcriptKey && isUnder(site.key!, transcriptKey)) && !handsOn(evidence, name, site));
      return firstOfEach(missed, ({ key }) => key!).map((site) => ({
        fact: site.key!,
        place: site,
        subject: [name],
        harm: `${name} can write ${site.key}, but no run changed it, so nothing shows whether the ${recipient(evidence)} would get it.`,
        fix: 'Add a journey that reaches this write.',
      }));
    }),
};
