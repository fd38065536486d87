import { firstOfEach } from '../json/lists.js';
import { overlaps } from '../json/path.js';
import { scannedTool, toolPlace } from './shared/places.js';
import type { Rule } from './shared/rule.js';

export const writeDiscarded: Rule<'write-discarded'> = {
  id: 'write-discarded',
  severity: 'warning',
  description: 'The next step does not see what was saved.',
  needs: 'scan',
  check(evidence) {
    const scanned = evidence.scan.tools.flatMap(({ name, kind, discarded = [] }) =>
      discarded.map((site) => ({
        tool: name,
        place: site,
        fact: site.key ?? undefined,
        subject: [name],
        harm: `${name} changes ${site.key ?? 'the session'} in place, which its SDK does not keep, so the next step will not see it.`,
        fix:
          kind === 'node'
            ? 'Return the new value in the update.'
            : "Save it the SDK's way: with the state's set method, or in a returned update.",
      })),
    );
    const seen = (evidence.paths ?? []).flatMap(({ discarded = [] }) =>
      discarded.map(({ tool, key }) => ({
        tool: scannedTool(evidence, tool)?.name ?? tool,
        place: toolPlace(evidence, tool),
        fact: key,
        subject: [tool],
        harm: `${tool} writes ${key} where its SDK does not keep it, so the next step will not see it.`,
        fix: 'Save it in state that lasts: not in a copy, and not under a key that the state does not declare.',
      })),
    );
    const isScanned = (write: { tool: string; fact: string }): boolean =>
      scanned.some(({ tool, fact }) => tool === write.tool && overlaps(fact ?? '', write.fact));
    return firstOfEach(
      [...scanned, ...seen.filter((write) => !isScanned(write))],
      ({ tool, fact }) => `${tool} ${fact}`,
    );
  },
};
