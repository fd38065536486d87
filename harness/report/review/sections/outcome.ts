import type { Report } from '../../../model/report.js';
import type { Fault } from '../../findings.js';
import { list, section } from '../blocks.js';
import type { Inline, Section } from '../document.js';
import { contractFigures } from './figures.js';
import { byFix, partsOf, SEVERITY } from './findings.js';

/** The figures, and what each fault does to a customer. How to mend it is left to the engineers' part. */
export function outcomeSection({ contracts = [] }: Report, faults: Fault[]): Section | undefined {
  if (contracts.length === 0) return undefined;
  const harmful = faults.filter(
    ({ finding }) => finding.severity !== 'advice' && finding.rule !== 'wording-unapproved',
  );
  const items = byFix(harmful).map(([first, ...alike]): Inline[] => {
    const { severity, contract } = first!.finding;
    const harm = `${partsOf(first!.finding).harm}${alike.length > 0 ? ' There are more like it.' : ''}`;
    return [SEVERITY[severity], ` ${contracts.length > 1 && contract ? `${contract}: ` : ''}${harm}`];
  });
  return section('What the tests found', { kind: 'figures', figures: contractFigures(contracts) }, list(items));
}
