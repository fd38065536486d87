import type { Finding } from '../model/report.js';
import { PLAIN, type Paint } from './colour.js';
import { printable } from './printable.js';

/** The rules that say why a question is not answered. What follows from that is listed under them. */
const CAUSES = ['fact-wrong', 'fact-lost', 'question-unanswerable'];

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

export function placeOf({ file, line }: Finding): string {
  return [file, line].filter(Boolean).join(':');
}

function isCauseOf(cause: Finding, effect: Finding): boolean {
  return (
    CAUSES.includes(cause.rule) &&
    cause.contract === effect.contract &&
    (effect.causedBy ?? []).includes(cause.question!)
  );
}

/** The contract and the conversation that show a finding. */
export function contextOf({ contract, journey, replay }: Finding): string {
  return [contract, replay ? 'a generated conversation' : journey].filter(Boolean).join(' > ');
}

function block(finding: Finding, effects: Finding[]): string {
  const { severity, rule, message } = finding;
  const heading = [`${severity} ${rule}`, contextOf(finding), placeOf(finding)];
  const lines = message.split('\n');
  const under = effects.map(
    (effect) =>
      `${effect.wording ? 'blocks' : 'also'} ${effect.rule}: ${effect.message.split('\n')[0]}  ${placeOf(effect)}`,
  );
  return [heading.filter(Boolean).join('  '), indent([...lines.slice(0, -1), ...under, lines.at(-1)].join('\n'))].join(
    '\n',
  );
}

/** A finding, with those that follow from it. */
export interface Fault {
  finding: Finding;
  effects: Finding[];
}

export function faultsOf(findings: Finding[]): Fault[] {
  // An audit may list thousands of findings, none of which is a cause.
  const causes = findings.filter(({ rule }) => CAUSES.includes(rule));
  const effects = findings.filter(({ causedBy }) => causedBy);
  return findings
    .filter((finding) => !causes.some((cause) => isCauseOf(cause, finding)))
    .map((finding) => ({ finding, effects: effects.filter((effect) => isCauseOf(finding, effect)) }));
}

export interface Look {
  paint?: Paint;
  /** The source at a finding, ready to print. */
  frameOf?(finding: Finding): string | undefined;
}

/** One block of text for each fault. */
export function formatFindings(findings: Finding[], { paint = PLAIN, frameOf }: Look = {}): string[] {
  return faultsOf(findings).map(({ finding, effects }) => {
    const text = printable(block(finding, effects)).replace(/^\S+ \S+/, (label) => paint(finding.severity, label));
    const frame = frameOf?.(finding);
    return frame ? `${text}\n${frame}` : text;
  });
}

/** A line for each error that the baseline holds. */
export function formatKnown(findings: Finding[]): string {
  const lineOf = (finding: Finding): string => {
    const { rule, contract, wording, question, fact } = finding;
    return [`known ${rule}`, contract, wording ?? question ?? fact, placeOf(finding)].filter(Boolean).join('  ');
  };
  return printable(findings.flatMap((finding) => (finding.known ? lineOf(finding) : [])).join('\n'));
}
