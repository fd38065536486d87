import { frameworkOfProject } from '../frameworks/index.js';
import { mismatchedColumns } from '../guess/columns.js';
import { likely, likeness, misspelling } from '../guess/likely.js';
import { firstOfEach, unique } from '../json/lists.js';
import { overlaps, overlapsAny } from '../json/path.js';
import type { SourceEvidence } from '../model/evidence.js';
import { columnName } from '../notation/columns.js';
import { wordsOf } from '../text/words.js';
import { aboutField, waysToWrite } from './shared/declared.js';
import { scannedTool, toolPlace } from './shared/places.js';
import { questionsWhere } from './shared/questions.js';
import type { Draft, Rule } from './shared/rule.js';
import { savedBy, toolsBeside } from './shared/source.js';
import { deadGates, deadReads, writtenKeys } from './shared/writers.js';

/** The keys that the reader could have meant. A scanned folder may hold agents that have nothing to do with each other. */
function writtenBeside(evidence: SourceEvidence, name: string | undefined): string[] {
  const tool = scannedTool(evidence, name);
  if (evidence.spec || !tool) return writtenKeys(evidence);
  return unique(savedBy(toolsBeside(evidence.scan, tool)).map(({ key }) => key));
}

/**
 * With no contract, a key may come from a caller or a database that the scan cannot see. It is worth a warning only if
 * it looks like another that is written and never read, or if a transfer reads it and the session's start is in view.
 */
function suspects(evidence: SourceEvidence): (key: string, tool: string | undefined) => boolean {
  const { tools, outside } = evidence.scan;
  const isRead = overlapsAny(
    [...tools.flatMap((each) => each.reads), ...outside.reads].flatMap(({ key }) => key ?? []),
  );
  const spelling = (key: string): string => wordsOf(key).join('');
  // Tools with the same entry files have the same neighbours.
  const neighbours = new Map<string, { spellings: Set<string>; unread: string[] }>();
  return (key, name) => {
    const tool = scannedTool(evidence, name);
    const agent = String(tool?.entries ?? Boolean(tool));
    if (!neighbours.has(agent)) {
      const written = writtenBeside(evidence, name);
      neighbours.set(agent, {
        spellings: new Set(written.map(spelling)),
        unread: written.filter((other) => !isRead(other)),
      });
    }
    const { spellings, unread } = neighbours.get(agent)!;
    if (spellings.has(spelling(key)) || unread.some((other) => likeness(key, other) > 0)) return true;
    return tool?.transfer !== undefined && outside.seeds.length > 0;
  };
}

/** Another system may fill any column, so one is reported only beside a resembling column that is saved in vain. */
function deadColumns({ scan }: SourceEvidence): Draft[] {
  const found = mismatchedColumns(scan).filter(({ read }) => !scan.filledColumns?.includes(columnName(read)));
  return firstOfEach(found, ({ read }) => columnName(read)).map(({ read, meant }) => {
    const [name, other] = [columnName(read), columnName(meant)];
    const readers = unique(found.filter((each) => columnName(each.read) === name).map(({ tool }) => tool));
    return {
      fact: name,
      place: read,
      harm: `The column ${name} is read by ${readers.join(' and ')}, but nothing writes it, so whatever it should tell is always missing.`,
      details: [['likely', `${other}, which is written at ${meant.file}:${meant.line} and never read`]],
      fix: `Read ${other}, or write ${name}. If another system fills it, ignore this with that reason.`,
    };
  });
}

export const keyNeverWritten: Rule<'key-never-written'> = {
  id: 'key-never-written',
  severity: 'warning',
  description: 'What the key should tell is always missing.',
  needs: 'scan',
  check(evidence) {
    const { declared } = evidence.scan;
    const reported = [
      ...deadGates(evidence).map(({ key }) => key),
      ...(frameworkOfProject(evidence.scan)?.reportedReads?.(evidence) ?? []),
    ];
    const isSuspect = suspects(evidence);
    const reads = deadReads(evidence).filter(
      ({ key, tool }) => !reported.includes(key) && (declared || evidence.spec || isSuspect(key, tool)),
    );
    const lost = questionsWhere(evidence, ({ status }) => status === 'lost');
    // `customer.name` is one mistake, and not also a read of `customer`.
    const deepest = reads.filter(({ key }) => !reads.some((other) => other.key.startsWith(`${key}.`)));
    const keys = firstOfEach(deepest, ({ key }) => key).map(({ key, tool, site }): Draft => {
      const readers = unique(
        reads
          .filter((read) => read.key === key)
          .map((read) => read.tool ?? (declared ? read.site!.file : 'code outside the tools')),
      );
      const alsoRead = scannedTool(evidence, tool)?.reads.flatMap((read) => read.key ?? []) ?? [];
      const meant = (declared ? misspelling : likely)(
        key,
        writtenBeside(evidence, tool).filter((other) => !alsoRead.some((read) => overlaps(read, other))),
      );
      const causes = lost.filter(({ question }) => meant !== undefined && overlaps(question.fact, meant));
      return {
        fact: key,
        place: site ?? toolPlace(evidence, tool),
        causedBy: causes.map(({ verdict }) => verdict.id),
        harm: `${key} is read by ${readers.join(' and ')}, but nothing writes it, so whatever it should tell is always missing.`,
        details: [['likely', meant && `${meant}, which is written`], ...aboutField(evidence, key)],
        fix: declared
          ? `${waysToWrite(evidence, key)}, or ${meant ? `read ${meant}` : 'stop reading it'}.`
          : `${meant ? `Read ${meant}, or write ${key}` : `Write ${key}, or stop reading it`}. If it comes from outside, put it in the contract's start.`,
      };
    });
    return [...keys, ...deadColumns(evidence)];
  },
};
