import type { AuditEvidence, Evidence, SourceEvidence, StoreEvidence, Variation } from '../../model/evidence.js';
import type { Finding, Severity } from '../../model/report.js';
import type { Scan } from '../../model/scan.js';

/** A finding as a rule writes it. */
export interface Draft extends Pick<Finding, 'journey' | 'fact' | 'question' | 'wording' | 'causedBy'> {
  /** What the customer will suffer. */
  harm: string;
  /** Labelled lines of evidence. One with no text is left out. */
  details?: [label: string, text: string | undefined][];
  fix: string;
  /** The fix has code speak to the customer. */
  fixSpeaks?: boolean;
  place?: { file: string; line?: number };
  /** Every fact that the finding is about, where there are several. */
  facts?: string[];
  /** The names that tell it from the rule's other findings about the same fact, such as a route's two ends. */
  subject?: string[];
  /** The variation of its journey that shows it. */
  shownBy?: Variation['shownBy'];
  /** The evidence is not firm enough for an error. */
  uncertain?: boolean;
  /** In place of the rule's own, unless the contract sets one. */
  severity?: Severity;
}

interface About<Id> {
  id: Id;
  severity: Severity;
  /** The harm that it guards against, in one sentence. Its entry in the manual opens with the same. */
  description: string;
  /** Whether one of its findings leaves a wording unsupported. Neither `rules` nor `ignore` lifts such a block. */
  blocks?(draft: Draft, wording: string, evidence: Evidence): boolean;
  /** Judges what `deskcheck audit` measured. */
  audit?(evidence: AuditEvidence): Draft[];
}

/** It can judge the source alone. */
interface OnSource<S extends Scan> {
  /** With `findings` it runs after all the others, and is given what they found. */
  needs: 'scan' | 'findings';
  check(evidence: SourceEvidence<S>, earlier: Raised[]): Draft[];
}

interface OnRuns<S extends Scan> {
  /** `runs` sees the written journeys. `paths` judges any one path, and sees the generated ones too. */
  needs: 'runs' | 'paths';
  check(evidence: Evidence<S>, earlier: Raised[]): Draft[];
  /** What the source alone shows of the same fault, with or without runs. `own` is what `check` found. */
  inSource?(evidence: SourceEvidence<S>, own: Draft[]): Draft[];
}

interface OnStore {
  needs: 'store';
  check(evidence: StoreEvidence): Draft[];
}

interface OnAudit {
  needs: 'audit';
  audit(evidence: AuditEvidence): Draft[];
}

/** A rule is run only where there is the evidence that it `needs`. */
export type Rule<Id extends string = string, S extends Scan = Scan> = About<Id> &
  (OnSource<S> | OnRuns<S> | OnStore | OnAudit);

/** The `check` of a rule that needs only a scan. */
export type SourceCheck<S extends Scan = Scan> = (evidence: SourceEvidence<S>) => Draft[];

/** The `blocks` of a rule whose findings name the wording that they are about. */
export const blocksItsWording: NonNullable<Rule['blocks']> = ({ wording }, id) => wording === id;

export interface Raised extends Draft {
  rule: Rule;
}
