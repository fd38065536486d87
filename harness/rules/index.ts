import { frameworkOf, frameworkOfProject, frameworks } from '../frameworks/index.js';
import type { AuditEvidence, Evidence, SourceEvidence, StoreEvidence } from '../model/evidence.js';
import type { Finding, Severity } from '../model/report.js';
import { rules } from './all.js';
import { gateUnreachable } from './gate-unreachable.js';
import { blocksOf } from './shared/approval.js';
import { levelOf } from './shared/levels.js';
import type { Draft, Raised, Rule } from './shared/rule.js';

export { approvalOf, changesSinceApproval } from './shared/approval.js';
export { blanketIn } from './shared/promises.js';
export { receiptResults } from './shared/receipts.js';
export { routeResults } from './shared/route-results.js';
export { deadGates } from './shared/writers.js';

export const ruleIds: string[] = rules.map(({ id }) => id);

export const isErrorRule = (id: string): boolean => rules.some((rule) => rule.id === id && rule.severity === 'error');

const ORDER: Severity[] = ['error', 'warning', 'advice'];

function messageOf({ harm, details = [], fix }: Raised, explored: Raised['shownBy']): string {
  const story = explored?.story.map((line, at) => [at === 0 ? 'when' : '', line] as const) ?? [];
  const rows = [...details, ...story, ['replay', JSON.stringify(explored?.replay)] as const].filter(([, text]) => text);
  const width = Math.max(0, ...rows.map(([label]) => label.length));
  return [harm, ...rows.map(([label, text]) => `${label.padEnd(width)}   ${text}`), fix].join('\n');
}

const SIMULATION = "a simulation of the platform's documented rules";

/** Whatever evidence a command has. */
type Known = Partial<Evidence & StoreEvidence & AuditEvidence>;

function toFinding({ spec, agent, explored = [] }: Known, raised: Raised, severity: Severity): Finding {
  const { rule, place, journey, fact, facts, question, wording, causedBy } = raised;
  const path = raised.shownBy ?? explored.find((candidate) => candidate.journey === journey);
  const isSimulated = agent?.isSimulated && (journey !== undefined || ['runs', 'paths'].includes(rule.needs));
  const details: Raised['details'] = [...(raised.details ?? []), ['seen in', isSimulated ? SIMULATION : undefined]];
  const how = spec && raised.fixSpeaks ? frameworkOf(spec).howToSpeak : undefined;
  const fix = how ? `${raised.fix} ${how}` : raised.fix;
  const finding: Finding = {
    rule: rule.id,
    severity,
    message: messageOf({ ...raised, details, fix }, path),
    file: place?.file,
    line: place?.line,
    contract: spec?.id,
    journey: path ? undefined : journey,
    fact,
    facts: facts?.length ? facts : undefined,
    subject: raised.subject?.join(', '),
    question,
    wording,
    causedBy: causedBy?.length ? causedBy : undefined,
    replay: path?.replay,
  };
  return Object.fromEntries(Object.entries(finding).filter(([, value]) => value !== undefined)) as Finding;
}

const hasScan = (known: Known): known is SourceEvidence => known.scan !== undefined;
const hasRuns = (known: Known): known is Evidence => Boolean(known.paths?.length);

function draftsOf(rule: Rule, known: Known, earlier: Raised[]): Draft[] {
  const { spec, audit } = known;
  if (spec && audit) return rule.audit?.({ spec, audit }) ?? [];
  switch (rule.needs) {
    case 'scan':
    case 'findings':
      return hasScan(known) ? rule.check(known, earlier) : [];
    case 'runs':
    case 'paths': {
      const explored = rule.needs === 'paths' ? (known.explored ?? []) : [];
      const own = hasRuns(known) ? rule.check({ ...known, paths: [...known.paths, ...explored] }, earlier) : [];
      return hasScan(known) && rule.inSource ? [...own, ...rule.inSource(known, own)] : own;
    }
    case 'store':
      return rule.check(known);
    case 'audit':
      return [];
  }
}

/** What these rules find, in their order. */
function raise(known: Known, chosen: Rule[]): Raised[] {
  const raised: Raised[] = [];
  for (const rule of chosen.toSorted((a, b) => Number(a.needs === 'findings') - Number(b.needs === 'findings')))
    raised.push(...draftsOf(rule, known, raised).map((draft) => ({ ...draft, rule })));
  return raised.sort((a, b) => chosen.indexOf(a.rule) - chosen.indexOf(b.rule));
}

/** All but the rules of other frameworks. */
function rulesFor({ scan, spec }: Known): Rule[] {
  const own = spec ? frameworkOf(spec) : scan && frameworkOfProject(scan);
  const others = new Set(frameworks.flatMap((framework) => (framework === own ? [] : (framework.rules ?? []))));
  return rules.filter((rule) => !others.has(rule));
}

const pathRules = rules.flatMap((rule) => (rule.needs === 'paths' ? { ...rule, inSource: undefined } : []));

/** A name for each fault on the evidence's paths. Two paths with the same fault give the same name. */
export function faultsOn(evidence: Evidence): string[] {
  return raise(evidence, pathRules).map(({ rule, wording, question, fact, subject = [] }) =>
    [rule.id, ...(wording === undefined ? [question ?? fact ?? ''] : [wording, ...subject])].join(' '),
  );
}

/** What the rules find in the evidence that there is, after the contract's `rules` and `ignore`. */
export function findingsOf(known: Known): Finding[] {
  const findings = raise(known, rulesFor(known)).flatMap((draft) => {
    const level = levelOf(known.spec, draft);
    return level === 'off' ? [] : toFinding(known, draft, level);
  });
  return findings.sort((a, b) => ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity));
}

/** Whether the journeys reach the transfer only by force, past a gate that no customer can open. */
export function isTransferUnreachable(evidence: Evidence): boolean {
  return raise(evidence, [gateUnreachable]).some(
    (draft) => !draft.uncertain && draft.rule.blocks?.(draft, '', evidence),
  );
}

/** The findings that leave some wording unsupported, with their causes. Neither `rules` nor `ignore` moves them. */
export function approvalBlocks(evidence: Evidence, ids = Object.keys(evidence.spec.wording)): Finding[] {
  const raised = ids.length > 0 ? raise(evidence, rulesFor(evidence)) : [];
  const blocks = ids.flatMap((id) => blocksOf(evidence, id, raised));
  const causes = blocks.flatMap(({ causedBy = [] }) => causedBy);
  const explains = ({ rule, question }: Raised): boolean =>
    ['fact-lost', 'fact-wrong'].includes(rule.id) && causes.includes(question!);
  return raised
    .filter((draft) => blocks.includes(draft) || explains(draft))
    .map((draft) => toFinding(evidence, draft, 'error'));
}
