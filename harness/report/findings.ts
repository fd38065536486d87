import type { Finding } from '../model/report.js';

/** The rules that say why a question is not answered. What follows from that is listed under them. */
const CAUSES = ['fact-wrong', 'fact-lost', 'question-unanswerable'];

/** Users' text must not be able to move the cursor or recolour the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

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

function block(finding: Finding, effects: Finding[]): string {
  const { severity, rule, contract, journey, message } = finding;
  const heading = [
    `${severity} ${rule}`,
    [contract, finding.replay ? 'a generated conversation' : journey].filter(Boolean).join(' > '),
    placeOf(finding),
  ];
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

/** One block of text for each fault. */
export function formatFindings(findings: Finding[]): string[] {
  return faultsOf(findings).map(({ finding, effects }) => printable(block(finding, effects)));
}
