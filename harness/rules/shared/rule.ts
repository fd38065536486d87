import type { Audit } from '../../model/audit.js';
import type { Evidence } from '../../model/evidence.js';
import type { Finding, Severity } from '../../model/report.js';

/** A finding as a rule writes it. */
export interface Draft extends Pick<Finding, 'journey' | 'fact' | 'question' | 'wording' | 'causedBy'> {
  /** What the customer will suffer. */
  harm: string;
  /** Labelled lines of evidence. One with no text is left out. */
  details?: [label: string, text: string | undefined][];
  fix: string;
  place?: { file: string; line?: number };
  /** Every fact that the finding is about, where there are several. */
  facts?: string[];
  /** The evidence is not firm enough for an error. */
  uncertain?: boolean;
  /** In place of the rule's own, unless the contract sets one. */
  severity?: Severity;
}

export interface Rule {
  id: string;
  severity: Severity;
  /**
   * `scan`: it can run on source alone. `runs`: it sees the written journeys. `paths`: it judges any one path, and sees
   * the generated ones too. `findings`: it runs last, and is given what the others found. `audit`: only `audit`
   * runs it.
   */
  needs: 'scan' | 'runs' | 'paths' | 'findings' | 'audit';
  check(evidence: Evidence, earlier: Raised[]): Draft[];
  /** Whether one of its findings leaves a wording unsupported. Neither `rules` nor `ignore` lifts such a block. */
  blocks?(draft: Draft, wording: string, evidence: Evidence): boolean;
  /** Judges what `audit` measured. `check` is not called for an audit. */
  audit?(audit: Audit, evidence: Evidence): Draft[];
}

/** The `blocks` of a rule whose findings name the wording that they are about. */
export const blocksItsWording: NonNullable<Rule['blocks']> = ({ wording }, id) => wording === id;

export interface Raised extends Draft {
  rule: Rule;
}
