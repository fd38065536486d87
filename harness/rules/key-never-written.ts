import { likely } from '../value/likely.js';
import { overlaps } from '../value/path.js';
import { unique } from '../value/text.js';
import { scannedTool, toolPlace } from './shared/places.js';
import { firstOfEach, questionsWhere } from './shared/questions.js';
import type { Rule } from './shared/rule.js';
import { deadGates, deadReads, writtenKeys } from './shared/writers.js';

export const keyNeverWritten: Rule = {
  id: 'key-never-written',
  severity: 'warning',
  needs: 'scan',
  check(evidence) {
    const gates = deadGates(evidence).map(({ key }) => key);
    const reads = deadReads(evidence).filter(({ key }) => !gates.includes(key));
    const lost = questionsWhere(evidence, ({ status }) => status === 'lost');
    const written = writtenKeys(evidence);
    // `customer.name` is one mistake, and not also a read of `customer`.
    const deepest = reads.filter(({ key }) => !reads.some((other) => other.key.startsWith(`${key}.`)));
    return firstOfEach(deepest, ({ key }) => key).map(({ key, tool, site }) => {
      const readers = unique(
        reads.filter((read) => read.key === key).map((read) => read.tool ?? 'code outside the tools'),
      );
      const alsoRead = scannedTool(evidence, tool)?.reads.flatMap((read) => read.key ?? []) ?? [];
      const meant = likely(
        key,
        written.filter((other) => !alsoRead.some((read) => overlaps(read, other))),
      );
      const causes = lost.filter(({ question }) => meant !== undefined && overlaps(question.fact, meant));
      return {
        fact: key,
        place: site ?? toolPlace(evidence, tool),
        causedBy: causes.map(({ verdict }) => verdict.id),
        harm: `${key} is read by ${readers.join(' and ')}, but nothing writes it, so whatever it should tell is always missing.`,
        details: [['likely', meant && `${meant}, which is written`]],
        fix: `${meant ? `Read ${meant}, or write ${key}` : `Write ${key}, or stop reading it`}. If it comes from outside, put it in the contract's start.`,
      };
    });
  },
};
