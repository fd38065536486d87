import { unique } from '../json/lists.js';
import type { Account } from '../model/evidence.js';
import { unexcused } from './shared/ignores.js';
import { originPlace } from './shared/places.js';
import { factsLeft, savedFirst } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';

const MOST_LISTED = 12;

const sourceOf = ({ origin }: Account): string => ('tool' in origin ? origin.tool : 'a set step');

export const factUnaccounted: Rule<'fact-unaccounted'> = {
  id: 'fact-unaccounted',
  severity: 'warning',
  description: 'The desk may ask for something that no question lists.',
  needs: 'paths',
  check(evidence) {
    const left = factsLeft(evidence, 'unaccounted').filter(({ isDropped }) => !isDropped);
    return unique(left.map(sourceOf)).map((source) => {
      const accounts = left.filter((account) => sourceOf(account) === source).sort(savedFirst);
      const facts = accounts.map(({ fact }) => fact);
      const listed = unexcused(evidence.spec.ignore, 'fact-unaccounted', facts);
      const { fact, origin, journey } = accounts.find((account) => account.fact === listed[0]) ?? accounts[0]!;
      const more = listed.length > MOST_LISTED ? ` and ${listed.length - MOST_LISTED} more` : '';
      return {
        fact,
        facts,
        journey,
        place: originPlace(evidence, fact, origin),
        harm: `What ${source} learns never reaches the ${recipient(evidence)}, which may have to ask for it again.`,
        details: [['not sent', listed.slice(0, MOST_LISTED).join(', ') + more]],
        fix: `Pass it on, or declare it in the contract's secrets, or in internal: { '${fact}': 'why the ${recipient(evidence)} does not need it' }.`,
      };
    });
  },
};
