import type { Report } from '../../../model/report.js';
import type { Fault } from '../../findings.js';
import { gapsOf } from '../../summary.js';
import { blocksOf, code, counted, cut, note, paragraph, section, withCode } from '../blocks.js';
import type { Block, Document, Inline, Status, Tone } from '../document.js';
import { auditFigures, contractFigures } from './figures.js';
import { byFix, partsOf } from './findings.js';

const MOST_STEPS = 5;

/** For each command, the verdict with no error and with one. */
const HEADLINES: Record<string, [passed: string, failed: string]> = {
  check: ['The checks passed', 'Not ready to launch'],
  audit: ['The audit found no error', 'The audit found errors'],
  scan: ['The scan found no error', 'The scan found errors'],
  approve: ['Nothing blocks the wording', 'The wording was not approved'],
  mutate: ['The contract was put to the test', 'The contract would miss some breaks'],
  init: ['A contract was drafted', 'The draft has errors'],
};

/** What a check's figures show that no finding does. It still stands between the reader and a clean pass. */
function setAsideIn({
  command,
  contracts = [],
}: Report): { label: string; advice: string; isFault?: true } | undefined {
  const open = contractFigures(command === 'check' ? contracts : []).flatMap(({ status }) => status ?? []);
  const read = 'Read its reasons under “What was tested” before you decide.';
  if (open.some(({ tone }) => tone === 'bad'))
    return {
      isFault: true,
      label: 'faults set aside',
      advice: `The contract excuses faults that this page still shows. ${read}`,
    };
  if (contracts.some(({ wording }) => command === 'check' && wording.some(({ approved }) => !approved)))
    return {
      isFault: true,
      label: 'wording unapproved',
      advice: `The contract lets wording pass that nobody has approved. ${read}`,
    };
  if (open.length === 0) return undefined;
  return { label: 'gaps set aside', advice: `Not all that the contract names was shown to hold. ${read}` };
}

/** The signer's own word is all that is lacking. */
function awaitsOnlyApproval({ command, status, findings, contracts = [] }: Report): boolean {
  const isBlocked = contracts.some(({ review }) => review?.wording.some(({ blocks }) => blocks.length > 0));
  const errors = findings.filter(({ severity }) => severity === 'error');
  return (
    command === 'check' &&
    status === 'failed' &&
    !isBlocked &&
    errors.every(({ rule }) => rule === 'wording-unapproved')
  );
}

function verdictOf(report: Report, warnings: number): Status {
  if (report.status === 'incomplete') return { tone: 'warn', label: 'Incomplete: this is not a pass' };
  const [passed, failed] = HEADLINES[report.command] ?? ['Passed', 'Failed'];
  if (awaitsOnlyApproval(report)) return { tone: 'warn', label: 'Ready for your approval' };
  if (report.status === 'failed') return { tone: 'bad', label: failed };
  if (report.findings.some(({ known }) => known)) return { tone: 'bad', label: `${failed}: known faults remain` };
  const setAside = setAsideIn(report);
  if (warnings > 0) {
    const also = setAside?.isFault ? `${setAside.label} and ` : '';
    return { tone: 'warn', label: `${passed}, with ${also}${counted(warnings, 'warning')}` };
  }
  const gaps = setAside?.label ?? gapsOf(report);
  if (gaps) return { tone: 'warn', label: `${passed}, with ${gaps}` };
  const tone: Tone = ['check', 'audit', 'approve'].includes(report.command) ? 'good' : 'none';
  return { tone, label: passed };
}

function summaryOf(report: Report, errors: number, warnings: number): Inline[] {
  const { status, command, contracts = [], audit } = report;
  if (status === 'incomplete') {
    const rest = contracts.length > 0 || audit ? ' The figures here cover only the rest.' : '';
    return [`Something could not be checked.${rest} Have an engineer mend the cause below, and run it again.`];
  }
  const caveat = ['check', 'audit'].includes(command)
    ? []
    : [
        ' This comes from ',
        code(`deskcheck ${command}`),
        '. For a verdict on launch, run ',
        code('deskcheck check'),
        '.',
      ];
  // An audit's findings are capped, so only its figures may count them.
  if (errors > 0 && audit) return ['The saved conversations show faults that must be mended.'];
  if (awaitsOnlyApproval(report))
    return [
      `Read each line below${warnings > 0 ? `, and the ${counted(warnings, 'warning')} after them` : ''}. If you agree, have an engineer run `,
      code('deskcheck approve'),
      '.',
    ];
  if (errors > 0)
    return [
      command === 'check'
        ? `Do not sign yet. Send this page to an engineer, who has ${counted(errors, 'fault')} to mend.`
        : `${counted(errors, 'fault')} must be mended${warnings > 0 ? `, and ${counted(warnings, 'warning')} weighed` : ''}.`,
      ...(status === 'passed' ? [' The tests pass only because a baseline lists what was already wrong.'] : []),
      ...caveat,
    ];
  const setAside = setAsideIn(report);
  if (warnings > 0)
    return [
      setAside?.isFault ? `${setAside.advice} ` : 'There is no error. ',
      'Decide whether you can accept each warning below.',
      ...caveat,
    ];
  if (caveat.length > 0) return ['There is no error.', ...caveat];
  if (setAside) return [setAside.advice];
  return [
    audit
      ? 'Before you rely on a figure, read its sample size, and what these checks do not prove.'
      : 'Nothing needs mending, and no line awaits approval.',
  ];
}

function stepsOf(faults: Fault[]): Block | undefined {
  if (faults.length === 0) return undefined;
  const groups = byFix(faults);
  const steps = groups.slice(0, MOST_STEPS).map(([first, ...alike]) => {
    const { harm, fix = '' } = partsOf(first!.finding);
    const more = alike.length > 0 ? ' There are more like it.' : '';
    return { text: `${harm}${more}`, how: withCode(fix) };
  });
  return section(
    'What to do',
    { kind: 'steps', steps },
    groups.length > MOST_STEPS && note(`And ${groups.length - MOST_STEPS} more, under “Findings”.`),
  );
}

export function openingOf(report: Report, faults: Fault[]): Pick<Document, 'verdict' | 'lead'> {
  const { contracts = [], audit } = report;
  const having = (severity: string): Fault[] => faults.filter(({ finding }) => finding.severity === severity);
  const [all, warnings] = [having('error'), having('warning')];
  // A missing approval is the reader's to give, and no fault for an engineer.
  const own = all.filter(({ finding }) => finding.rule !== 'wording-unapproved');
  const errors = own.length > 0 ? own : all;
  const causes = report.errors.map(({ message }) => message);
  return {
    verdict: verdictOf(report, warnings.length),
    lead: blocksOf(
      paragraph(...summaryOf(report, errors.length, warnings.length)),
      cut(causes, (shown) => ({ kind: 'verbatim', text: shown.join('\n\n') })),
      audit && { kind: 'figures', figures: auditFigures(audit) },
      // A contract's faults follow what is being signed.
      contracts.length === 0 && stepsOf([...errors, ...warnings]),
    ),
  };
}
