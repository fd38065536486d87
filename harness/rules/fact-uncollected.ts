import { isCredential } from '../guess/credential.js';
import { isBookkeeping } from '../guess/keys.js';
import { firstOfEach } from '../json/lists.js';
import { overlaps } from '../json/path.js';
import type { Scan, ScannedTool, Transfer } from '../model/scan.js';
import { wordsOf } from '../text/words.js';
import { at, columns } from './shared/places.js';
import type { Rule } from './shared/rule.js';
import { savedBy, toolsBeside, transfersIn, unsettled, wasHandedOffBy } from './shared/source.js';

const SHOWN = 8;

function isFact(key: string): boolean {
  return !isCredential(key) && !isBookkeeping(key);
}

function leftOut(scan: Scan, tool: ScannedTool & { transfer: Transfer }): ReturnType<typeof savedBy> {
  const { exits } = tool.transfer;
  const sends = exits.some(({ how }) => how !== 'returned');
  // A graph keeps its state for the nodes that follow.
  if (tool.kind === 'node' && !exits.some(({ how }) => how === 'request')) return [];
  // A transfer that only raises a flag may leave the payload to other code.
  const reads = !sends && tool.writes.length > 0 ? [...tool.reads, ...scan.outside.reads] : tool.reads;
  if (reads.some(({ key }) => key === null) || scan.escapes.some(({ file }) => file === tool.file)) return [];
  const asked = (tool.arguments ?? []).map(({ name }) => wordsOf(name).join());
  const saved = savedBy(toolsBeside(scan, tool).filter(({ transfer }) => !transfer)).filter(
    ({ key, site }) =>
      !site.isFixed &&
      isFact(key) &&
      !reads.some((read) => overlaps(read.key!, key)) &&
      !asked.includes(wordsOf(key.split('.').at(-1)!).join()),
  );
  return firstOfEach(saved, ({ key }) => key);
}

export const factUncollected: Rule<'fact-uncollected'> = {
  id: 'fact-uncollected',
  severity: 'warning',
  description: 'The desk may ask again.',
  needs: 'scan',
  check: (evidence) =>
    transfersIn(evidence.scan).flatMap((tool) => {
      const isOpen = wasHandedOffBy(evidence, tool)
        ? unsettled(evidence)
        : unsettled({ ...evidence, paths: [], exploration: undefined });
      const facts = leftOut(evidence.scan, tool).filter(({ key }) => isOpen(key));
      if (facts.length === 0) return [];
      const isOne = facts.length === 1;
      return {
        place: tool,
        fact: facts[0]!.key,
        facts: facts.map(({ key }) => key),
        harm: `${tool.name} never reads ${isOne ? facts[0]!.key : `${facts.length} facts`}, which the session holds, so the person who takes over may ask again.`,
        details: [
          ...facts
            .slice(0, SHOWN)
            .map(({ key, site, tool }): [string, string] => ['written', columns(key, at(site), tool)]),
          [
            'and',
            facts
              .slice(SHOWN)
              .map(({ key }) => key)
              .join(', '),
          ],
        ],
        fix: `Put ${isOne ? 'it' : 'them'} in what ${tool.name} sends. If the desk gets ${isOne ? 'it' : 'them'} another way, show that with a contract.`,
      };
    }),
};
