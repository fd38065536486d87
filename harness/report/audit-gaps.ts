import type { Audit } from '../model/audit.js';
import { count } from '../text/messages.js';

type Part = 'logs' | 'promises' | 'coverage' | 'review';

const some = (amount: number | undefined, noun: string, state: string): string[] =>
  amount ? [`${count(amount, noun)} ${state}`] : [];

function ownGaps({ logs, promises, coverage, review }: Audit): Record<Part, string[]> {
  const tools = logs?.tools ?? [];
  const unreadable = tools.reduce((sum, tool) => sum + (tool.unreadable ?? 0), 0);
  const packages = [
    ...some(coverage?.unmeasured.length, 'question', 'unmeasured'),
    ...some((coverage?.withoutPackage ?? 0) + (coverage?.unjoined ?? 0), 'handoff', 'left out'),
  ];
  return {
    logs: [
      ...some(unreadable, 'result', 'not read'),
      ...some(tools.filter(({ results }) => results === 0).length, 'receipt', 'in no log'),
    ],
    promises: some(promises?.unchecked, 'handoff', 'unchecked'),
    coverage: packages,
    review: [
      ...some(review?.unmeasured?.length, 'question', 'unmeasured'),
      ...some(review?.unjoined.length, 'id', 'not joined'),
    ],
  };
}

/**
 * What the figures of one part leave out, or of the whole audit, in a few words. It is empty if they leave out nothing.
 * What could not be read might have belonged to any part.
 */
export function gapsIn(audit: Audit, part?: Part): string {
  const own = ownGaps(audit);
  const gaps = [
    ...some(audit.unread?.files, 'file', 'not read'),
    ...some(audit.unread?.records, 'record', 'not read'),
    ...(part ? own[part] : Object.values(own).flat()),
  ];
  return [...new Set(gaps)].join(', ');
}

/** The title of a part. Its gaps come before its figures, so that those are not read without them. */
export function titled(title: string, audit: Audit, part: Part): string {
  const gaps = gapsIn(audit, part);
  return gaps ? `${title} (${gaps})` : title;
}
