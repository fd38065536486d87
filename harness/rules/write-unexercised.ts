import { overlaps } from '../value/path.js';
import { scannedTool } from './shared/places.js';
import { firstOfEach } from './shared/questions.js';
import type { Rule } from './shared/rule.js';

export const writeUnexercised: Rule = {
  id: 'write-unexercised',
  severity: 'advice',
  needs: 'runs',
  check: (evidence) =>
    evidence.agent.tools.flatMap(({ name }) => {
      const seen = [...evidence.paths, evidence.exploration]
        .flatMap((run) => run?.writes ?? [])
        .filter(({ tool }) => tool === name);
      const sites = scannedTool(evidence, name)?.writes ?? [];
      const missed = sites.filter(
        ({ key, clears }) => key !== null && !clears && !seen.some((write) => overlaps(write.key, key)),
      );
      return firstOfEach(missed, ({ key }) => key!).map((site) => ({
        fact: site.key!,
        place: site,
        harm: `${name} can write ${site.key}, but no run changed it, so nothing shows whether the desk would get it.`,
        fix: 'Add a journey that reaches this write.',
      }));
    }),
};
