import { createHash } from 'node:crypto';
import { unique } from '../json/lists.js';
import type { Finding, Report, Severity } from '../model/report.js';
import { rules } from '../rules/all.js';
import { faultKey, faultNames } from '../store/fault-name.js';
import { ownVersion } from '../system/home.js';
import { contextOf } from './findings.js';
import { printableJson, withoutHidden } from './printable.js';
import { EXIT_STATUS } from './status.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', advice: 'note' };

/** SARIF reads braces as placeholders and brackets as links. */
function messageOf(text: string): { text: string } {
  return { text: withoutHidden(text).replace(/[{}]/g, '$&$&').replace(/[[\]]/g, '\\$&') };
}

function uriOf(path: string): string {
  return path
    .replace(/\p{Cs}/gu, '\ufffd')
    .split('/')
    .map(encodeURIComponent)
    .join('/');
}

function descriptorOf(id: string): object {
  const { description, severity } = rules.find((rule) => rule.id === id)!;
  return {
    id,
    shortDescription: { text: description },
    fullDescription: { text: description },
    help: { text: `${description} Each alert gives its own fix. The manual in the package starts at docs/rules.md.` },
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

/**
 * No line number or source text is part of one, so an alert outlasts an edit. Findings that have the same name in one
 * file are told apart by their order.
 */
function fingerprintsOf(findings: Finding[]): string[] {
  const seen = new Map<string, number>();
  return findings.map((finding) => {
    const { contract, file, subject } = finding;
    const name = JSON.stringify([contract, file, subject, faultKey(faultNames(finding)[0]!)]);
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return `${createHash('sha256').update(name).digest('hex').slice(0, 32)}:${seen.get(name)}`;
  });
}

/** SARIF 2.1.0, as GitHub code scanning takes it. */
export function toSarif(report: Report, pathOf: (file: string) => string, showsAdvice = false): string {
  // Code scanning does not read `suppressions`, so a known error would open an alert.
  const findings = report.findings.filter(({ severity, known }) => !known && (showsAdvice || severity !== 'advice'));
  const ids = unique(findings.map(({ rule }) => rule));
  const fingerprints = fingerprintsOf(findings);
  const results = findings.map((finding, at) => {
    const { rule, severity, contract, file, line, message } = finding;
    // Code scanning refuses a result that has no location.
    const place = file ?? report.contracts?.find(({ id }) => id === contract)?.file ?? 'package.json';
    return {
      ruleId: rule,
      ruleIndex: ids.indexOf(rule),
      level: LEVELS[severity],
      message: messageOf(contract ? `${message}\nSeen in ${contextOf(finding)}.` : message),
      locations: [
        { physicalLocation: { artifactLocation: { uri: uriOf(pathOf(place)) }, region: { startLine: line || 1 } } },
      ],
      // The only fingerprint that code scanning reads.
      partialFingerprints: { primaryLocationLineHash: fingerprints[at] },
    };
  });
  const invocation = {
    executionSuccessful: report.status !== 'incomplete',
    exitCode: EXIT_STATUS[report.status],
    toolExecutionNotifications: report.errors.map(({ code, message }) => ({
      level: 'error',
      descriptor: { id: code },
      message: messageOf(message),
    })),
  };
  const driver = { name: 'deskcheck', version: ownVersion(), rules: ids.map(descriptorOf) };
  return printableJson({
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [{ tool: { driver }, invocations: [invocation], results }],
  });
}
