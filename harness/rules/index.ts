import type { Evidence, ExploredPath } from '../model/evidence.js';
import type { Finding, Severity } from '../model/report.js';
import { rules } from './all.js';
import { blocksOf } from './shared/approval.js';
import { levelOf } from './shared/levels.js';
import type { Raised, Rule } from './shared/rule.js';

export { approvalOf, changesSinceApproval } from './shared/approval.js';
export { blanketIn } from './shared/promises.js';
export { receiptResults } from './shared/receipts.js';
export { routeResults } from './shared/route-results.js';
export { deadGates } from './shared/writers.js';

export const ruleIds: string[] = rules.map(({ id }) => id);

const ORDER: Severity[] = ['error', 'warning', 'advice'];

function messageOf({ harm, details = [], fix }: Raised, explored: ExploredPath | undefined): string {
  const story = explored?.story.map((line, at) => [at === 0 ? 'when' : '', line] as const) ?? [];
  const rows = [...details, ...story, ['replay', JSON.stringify(explored?.replay)] as const].filter(([, text]) => text);
  const width = Math.max(0, ...rows.map(([label]) => label.length));
  return [harm, ...rows.map(([label, text]) => `${label.padEnd(width)}   ${text}`), fix].join('\n');
}

const SIMULATION = "a simulation of the platform's documented rules";

function toFinding({ spec, agent, explored = [] }: Evidence, raised: Raised, severity: Severity): Finding {
  const { rule, place, journey, fact, facts, question, wording, causedBy } = raised;
  const path = explored.find((candidate) => candidate.journey === journey);
  const isSimulated = agent.isSimulated && (journey !== undefined || ['runs', 'paths'].includes(rule.needs));
  const details: Raised['details'] = [...(raised.details ?? []), ['seen in', isSimulated ? SIMULATION : undefined]];
  const finding: Finding = {
    rule: rule.id,
    severity,
    message: messageOf({ ...raised, details }, path),
    file: place?.file,
    line: place?.line,
    contract: spec.id || undefined,
    journey: path ? undefined : journey,
    fact,
    facts: facts?.length ? facts : undefined,
    question,
    wording,
    causedBy: causedBy?.length ? causedBy : undefined,
    replay: path?.replay,
  };
  return Object.fromEntries(Object.entries(finding).filter(([, value]) => value !== undefined)) as Finding;
}

function raise(evidence: Evidence, chosen: Rule[]): Raised[] {
  const raised: Raised[] = [];
  const withExplored = { ...evidence, paths: [...evidence.paths, ...(evidence.explored ?? [])] };
  for (const rule of chosen) {
    const drafts = rule.check(rule.needs === 'paths' ? withExplored : evidence, raised);
    raised.push(...drafts.map((draft) => ({ ...draft, rule })));
  }
  return raised;
}

const pathRules = rules.filter(({ needs }) => needs === 'paths');

/** A name for each fault on the evidence's paths. Two paths with the same fault give the same name. */
export function faultsOn(evidence: Evidence): string[] {
  return raise(evidence, pathRules).map(
    ({ rule, wording, question, fact }) => `${rule.id} ${wording ?? question ?? fact ?? ''}`,
  );
}

/** What the rules find, after the contract's `rules` and `ignore`. With no paths, only those that need no run. */
export function findingsOf(evidence: Evidence): Finding[] {
  const { spec, scan, paths, audit } = evidence;
  const raised = audit
    ? rules.flatMap((rule) => (rule.audit?.(audit, evidence) ?? []).map((draft) => ({ ...draft, rule })))
    : raise(
        evidence,
        rules.filter(({ needs }) => paths.length > 0 || needs === 'scan' || (needs === 'findings' && scan.network)),
      );
  const findings = raised.flatMap((draft) => {
    const level = levelOf(spec, draft);
    return level === 'off' ? [] : toFinding(evidence, draft, level);
  });
  return findings.sort((a, b) => ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity));
}

/** The findings that leave some wording unsupported, with their causes. Neither `rules` nor `ignore` moves them. */
export function approvalBlocks(evidence: Evidence, ids = Object.keys(evidence.spec.wording)): Finding[] {
  const raised = ids.length > 0 ? raise(evidence, rules) : [];
  const blocks = ids.flatMap((id) => blocksOf(evidence, id, raised));
  const causes = blocks.flatMap(({ causedBy = [] }) => causedBy);
  const explains = ({ rule, question }: Raised): boolean =>
    ['fact-lost', 'fact-wrong'].includes(rule.id) && causes.includes(question!);
  return raised
    .filter((draft) => blocks.includes(draft) || explains(draft))
    .map((draft) => toFinding(evidence, draft, 'error'));
}
