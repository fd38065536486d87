import type { Finding, Report } from '../model/report.js';

function isSameGap(a: Finding, b: Finding): boolean {
  const fixOf = ({ message }: Finding): string | undefined => message.split('\n').at(-1);
  return (
    [a, b].every(({ rule, fact }) => rule === 'mutant-survived' && fact !== undefined) &&
    a.contract === b.contract &&
    a.fact === b.fact &&
    fixOf(a) === fixOf(b)
  );
}

/** The findings, with one in place of all the survivors that the same line of a contract would kill. */
export function withSurvivorsJoined({ findings, contracts = [] }: Report): Finding[] {
  return findings.flatMap((finding) => {
    if (finding.rule !== 'mutant-survived') return finding;
    const group = findings.filter((other) => isSameGap(finding, other));
    if (group.length < 2) return finding;
    if (group[0] !== finding) return [];
    const { mutants = [] } = contracts.find(({ id }) => id === finding.contract) ?? {};
    const breaks = mutants.filter(({ change }) => group.some(({ subject }) => subject === change));
    const lines = [
      `This contract would still pass, and the customer would be the first to notice, if ${finding.fact} broke in any of these ways:`,
      ...breaks.map(({ change }) => `- ${change}`),
      finding.message.split('\n').at(-1),
    ];
    return { ...finding, message: lines.join('\n') };
  });
}
