/** Where in the logs something happened. Turn 0 is what the agent says before the customer does. */
export interface LogPlace {
  conversation: string;
  file: string;
  line?: number;
  turn: number;
}

/** Each reference counts once in a conversation. `byTool` and `byModel` divide `sameTurn`. */
export interface ReceiptCounts {
  issued: number;
  delivered: number;
  sameTurn: number;
  byTool: number;
  byModel: number;
}

/** A reference that did not reach the customer in its turn. */
interface Miss extends LogPlace {
  tool: string;
  reference: string;
  /** The later turn in which it arrived. Absent if it never did. */
  deliveredIn?: number;
}

export interface ReceiptTally {
  tool: string;
  /** The path to the reference. */
  reference: string;
  results: number;
  /** The results that issued a reference, repeats included. */
  issuing: number;
  /** The results that `match` calls a success, and that have no reference. */
  bare: number;
  /** The first of those. */
  firstBare?: LogPlace;
  /** The results that start as JSON and cannot be parsed, so that a reference in them was not seen. */
  unreadable?: number;
  /** A likely mend: a tool in the logs with a name like this one, or a path that its results do have. */
  hint?: string;
}

export interface LogAudit {
  conversations: number;
  /** How many conversations were in each format. */
  formats: Record<string, number>;
  /** The references that the customer was told more than once. */
  saidTwice: number;
  /** Of `sameTurn`, the references whose author the log does not state. */
  authorInferred: number;
  misses: Miss[];
  /** How many more misses each tool had. The list is capped, and the counts are not. */
  unlisted?: Record<string, number>;
  /** What the logs held for each entry of the contract's `receipts`. */
  tools?: ReceiptTally[];
}

/** What was really said at a handoff, against that handoff's own list of open questions. */
export interface PromiseAudit {
  /** The handoffs that had such a list, and so were checked. */
  checked: number;
  /** The handoffs that had none. */
  unchecked: number;
  broken: BrokenPromise[];
  /** The broken promises that `broken` has no room for. */
  brokenOmitted?: number;
  /** The transfers that were refused or never confirmed, and so promised nothing. */
  notMade?: number;
}

export interface BrokenPromise extends LogPlace {
  /** The sentence, with the secrets that the log shows masked. */
  text: string;
  stillNeeds: string[];
  /** It promises everything, says that the desk has an answer that it lacks, or that it will ask for one that it has. */
  fault?: 'blanket' | 'claims-open' | 'asks-answered';
  /** The ids of the questions that it is wrong about. */
  questions?: string[];
  /** The line may be honest in words that the contract does not know, so it is only a warning. */
  uncertain?: boolean;
}

/** How a question's field was found: it is named in the contract, seen in the fixtures, or named like the fact. */
export type FieldSource = 'contract' | 'fixtures' | 'name';

/** Which fields of the stored packages are filled. It cannot show that a value is right. */
export interface Coverage {
  packages: number;
  /** The packages in which every measurable question's field is filled. */
  complete: number;
  questions: { id: string; ask: string; filled: number; field?: string; foundBy?: FieldSource }[];
  /** The questions that have no field to look at. */
  unmeasured: string[];
  byPackage: { id?: string; file: string; line?: number; filled: string[]; empty: string[] }[];
  /** The packages that `byPackage` has no room for. The counts include them. */
  byPackageOmitted?: number;
  /** For each unmeasured question, why no field was found, and the fix. */
  whyUnmeasured?: Record<string, string>;
  /** The questions that the desk asks whatever it is sent. They are in no other list. */
  alwaysAsked?: string[];
  /** Of `packages`, those that were found only in conversations. */
  fromLogs?: number;
  /** The packages that were left out because another has the same id. */
  duplicates?: number;
  /** The handoffs in conversations whose result has no package, although others have one. */
  withoutPackage?: number;
  /** The packages in conversations that were left out, because no id tells them from the stored ones. */
  unjoined?: number;
}

/** What the desk really asked, from a call-review sheet, joined to the packages by handoff id. */
export interface CallReview {
  /** The reviewed handoffs that joined a package. */
  handoffs: number;
  /** Of those, the ones in which the desk asked a listed question that the package answered. */
  handoffsWithRepeat: number;
  /** `filled` and `repeated` count within the reviewed handoffs. */
  questions: { id: string; ask: string; filled: number; asked: number; repeated: number }[];
  /** Every question asked that is not on the list. */
  unlisted: { question: string; times: number; handoffs: string[] }[];
  /** The ids in the sheet that no package has. */
  unjoined: string[];
  /** The listed questions with no field to look at, of which it is unknown whether they were repeats. */
  unmeasured?: { id: string; ask: string; asked: number }[];
  /** Of `unjoined`, the ids that a spreadsheet seems to have damaged. */
  damaged?: { id: string; cause: string }[];
}

/** What `audit` measured. A part is absent if no input gave it anything to measure. */
export interface Audit {
  contract: string;
  receipts: ReceiptCounts;
  /** The files in the named folders that are neither JSON nor a sheet. */
  skipped?: string[];
  /** How much of the input could not be read, and so is in no figure. The report's `errors` name it. */
  unread?: { records: number; files: number };
  /** The command that drafts a journey from the first conversation that failed. */
  journeyCommand?: string;
  logs?: LogAudit;
  promises?: PromiseAudit;
  coverage?: Coverage;
  review?: CallReview;
}
