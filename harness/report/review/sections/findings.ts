import type { Finding, Report, Severity } from '../../../model/report.js';
import { faultsOf, placeOf, type Fault } from '../../findings.js';
import { withSurvivorsJoined } from '../../survivors.js';
import { blocksOf, cards, code, list, note, paragraph, section, withCode } from '../blocks.js';
import type { Card, Inline, Section, Status } from '../document.js';

export const SEVERITY: Record<Severity, Status> = {
  error: { tone: 'bad', label: 'Error' },
  warning: { tone: 'warn', label: 'Warning' },
  advice: { tone: 'none', label: 'Advice' },
};

export function partsOf({ message }: Finding): { harm: string; evidence: string; fix?: string } {
  const [harm = '', ...rest] = message.split('\n');
  return { harm, evidence: rest.slice(0, -1).join('\n'), fix: rest.at(-1) };
}

/** The worst first, across contracts. */
export function faultsIn(report: Report): Fault[] {
  const order = Object.keys(SEVERITY);
  const rank = ({ finding, effects }: Fault): number =>
    Math.min(...[finding, ...effects].map(({ severity }) => order.indexOf(severity)));
  return faultsOf(withSurvivorsJoined(report))
    .map((fault) => ({ ...fault, finding: { ...fault.finding, severity: order[rank(fault)] as Severity } }))
    .sort((a, b) => rank(a) - rank(b));
}

/** The faults that one fix would mend, together. */
export function byFix(faults: Fault[]): Fault[][] {
  const groups = new Map<string, Fault[]>();
  for (const fault of faults) {
    const { severity, contract, rule } = fault.finding;
    const key = JSON.stringify([severity, contract, rule, partsOf(fault.finding).fix]);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(fault);
  }
  return [...groups.values()];
}

function briefOf(finding: Finding): Inline[] {
  return [`${partsOf(finding).harm}\n`, code(finding.rule), ...(finding.file ? [' · ', code(placeOf(finding))] : [])];
}

function cardOf([first, ...alike]: Fault[]): Card {
  const { finding, effects } = first!;
  const { harm, evidence, fix } = partsOf(finding);
  const { severity, rule, contract, journey, replay, file, known } = finding;
  const context = [
    contract && `contract ${contract}`,
    replay ? 'a generated conversation' : journey && `journey “${journey}”`,
    known && 'known: it is in the baseline',
  ].flatMap((part) => (part ? [` · ${part}`] : []));
  return {
    title: harm,
    status: SEVERITY[severity],
    blocks: blocksOf(
      effects.length > 0 && [paragraph('Part of the same fault:'), ...list(effects.map(briefOf))],
      fix !== undefined && paragraph('To mend it: ', ...withCode(fix)),
      evidence !== '' && { kind: 'verbatim', text: evidence },
      note(code(rule), ...context, ...(file ? [' · ', code(placeOf(finding))] : [])),
      alike.length > 0 && [paragraph('Others like it:'), ...list(alike.map((other) => briefOf(other.finding)))],
    ),
  };
}

/** Logs show one fault many times over, so an audit has a card for each fix. */
export function findingsSection({ audit }: Report, faults: Fault[]): Section | undefined {
  if (faults.length === 0) return undefined;
  return section(
    'Findings',
    paragraph('Each one has the evidence and the place that an engineer needs.'),
    cards(audit ? byFix(faults) : faults.map((fault) => [fault]), cardOf),
  );
}
