import { unique } from '../../../json/lists.js';
import type { MutantResult, Report, ScanResult } from '../../../model/report.js';
import type { Site } from '../../../model/scan.js';
import { code, counted, list, names, paragraph, section, table, unmeasured } from '../blocks.js';
import type { Section, Status, Text } from '../document.js';

const MUTANT_STATUS: Record<MutantResult['status'], Status> = {
  survived: { tone: 'bad', label: 'Missed' },
  'timed-out': { tone: 'none', label: 'Timed out' },
  'not-reached': { tone: 'none', label: 'Not reached' },
  killed: { tone: 'good', label: 'Caught' },
};

function keysOf(sites: Site[]): Text {
  return sites.length > 0 ? names(unique(sites.map(({ key }) => key ?? '?'))) : 'Nothing';
}

export function scanSection({ tools, unresolved }: ScanResult): Section {
  return section(
    'What each tool saves and reads',
    table(['Tool', 'Saves', 'Reads', 'Place'], tools, ({ name, writes, reads, file, line }) => [
      code(name),
      keysOf(writes),
      keysOf(reads),
      code(`${file}:${line}`),
    ]),
    unresolved.length > 0 &&
      unmeasured(`In ${counted(unresolved.length, 'place')}, the source does not say which key is used.`),
  );
}

export function mutantsSection(mutants: MutantResult[]): Section {
  const order = Object.keys(MUTANT_STATUS);
  return section(
    'Would the contract notice?',
    paragraph(`The agent was broken on purpose in ${counted(mutants.length, 'way')}.`),
    table(
      ['Break', 'Result'],
      mutants.toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status)),
      ({ change, status }) => [`If ${change}`, MUTANT_STATUS[status]],
    ),
  );
}

export function draftSection({ found, written, kept, next }: NonNullable<Report['init']>): Section {
  return section(
    'The draft',
    list([
      ...found,
      ...written.map((file) => ['Wrote ', code(file)]),
      ...kept.map((file) => ['Left ', code(file), ' as it is']),
    ]),
    section('Next', list(next)),
  );
}
