import type { Evidence } from '../../model/evidence.js';
import type { Scan, ScannedTool, Site, Transfer } from '../../model/scan.js';
import { wordsOf } from '../../value/text.js';
import type { Draft, Rule } from './rule.js';

export function hasContract({ spec }: Evidence): boolean {
  return spec.file !== '';
}

/** A check that only reads the source. With a contract, the runs say the same thing with proof. */
export function withoutContract(check: (scan: Scan) => Draft[]): Rule['check'] {
  return (evidence) => (hasContract(evidence) ? [] : check(evidence.scan));
}

export function transfersIn({ tools }: Scan): (ScannedTool & { transfer: Transfer })[] {
  return tools.flatMap((tool) => (tool.transfer ? { ...tool, transfer: tool.transfer } : []));
}

/** The tools that some entry file brings together with this one. */
export function toolsBeside({ tools }: Scan, tool: ScannedTool): ScannedTool[] {
  return tools.filter(
    ({ entries }) => !entries || !tool.entries || entries.some((file) => tool.entries!.includes(file)),
  );
}

/** Each key that the tools save, and where. */
export function savedBy(tools: ScannedTool[]): { key: string; tool: string; site: Site }[] {
  return tools.flatMap(({ name, writes }) =>
    writes.flatMap((site) => (site.key === null || site.clears ? [] : { key: site.key, tool: name, site })),
  );
}

const CREDENTIAL =
  /\b(password|passcode|passphrase|pin|otp|cvv|cvc|ssn|secret|api key|(access|auth|refresh|verification|session) token|(security|verification|one time|auth) code|(card|social security) (number|no)|security answer)( (code|number|value))?$/;

/** Whether a key or an argument is named as a credential is. `pinVerified` and `card.last4` are not. */
export function isCredential(name: string): boolean {
  const words = wordsOf(name).join(' ');
  return CREDENTIAL.test(words) && !/\b(is|has|needs|requires|masked|hashed|verified)\b|\bpin code$/.test(words);
}
