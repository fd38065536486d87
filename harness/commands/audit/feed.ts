import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { logReaders } from '../../frameworks/index.js';
import { causeOf, inputsAt, Pieces, readLog, startsAsJson, type LogSink } from '../../logs/index.js';
import type { Audit } from '../../model/audit.js';
import type { Spec } from '../../model/contract.js';
import { CannotCheck } from '../../model/error.js';
import type { Conversation, Spot } from '../../model/log.js';
import type { CheckError } from '../../model/report.js';
import { toCheckError } from '../../report/status.js';
import { shownPath } from '../../system/files.js';
import { count } from '../../text/messages.js';
import type { Collector } from './collector.js';
import { maskerFor, secretTest } from './secrets.js';

const SHEET = /\.[ct]sv$/i;
const LOG = /\.(json|jsonl|ndjson)(\.gz)?$/i;
const WORKBOOK = /\.(xlsx?|ods|numbers)$/i;
/** Unlike a README, a file with such a name was most likely put there to be audited. */
const DATA = /\.(json|jsonl|ndjson|log|[ct]sv)(\.|$)|\.(zip|gz|tgz|tar|bz2|xz|zst|7z|parquet|db|sqlite3?)$/i;
/** How many faulty records of one file are named. */
const MOST_NAMED = 100;

type Unread = NonNullable<Audit['unread']>;

/** What could not be read in one file, or in the conversations that were joined from pieces. */
class Faults {
  readonly errors: CheckError[] = [];
  bad = 0;
  unknown = 0;

  constructor(
    private readonly spec: Spec,
    private readonly file: string,
  ) {}

  add(code: string, { file = this.file, line, item }: Spot, what: string, within?: Conversation): void {
    if (code === 'log-unknown') this.unknown++;
    else this.bad++;
    if (this.errors.length >= MOST_NAMED) return;
    const name = within?.id === undefined ? [] : [`conversation ${maskerFor(within, this.spec)(within.id)}`];
    const place = [...name, ...(item === undefined ? [] : [`item ${item}`])].join(', ');
    this.errors.push({ code, message: `${file}:${line}${place && ` (${place})`} ${what}` });
  }

  addUnread(conversation: Conversation): void {
    for (const { cause, term = '', ...spot } of conversation.unread ?? []) {
      const what = `${cause ?? `is no message or event of a known format${term}`}. Mend it, or leave it out of the export. See docs/audit.md.`;
      this.add(cause ? 'log-unreadable' : 'log-unknown', spot, what, conversation);
    }
  }

  /** Counts them among what was not read, and gives their errors. */
  close(unread: Unread): CheckError[] {
    const { errors, bad, unknown, file } = this;
    unread.records += bad + unknown;
    const more = bad + unknown - errors.length;
    if (more > 0) errors.push({ code: 'log-unreadable', message: `${file} has ${count(more, 'more faulty record')}.` });
    return errors;
  }
}

/** What the files of one audit share. */
interface Feeding {
  spec: Spec;
  collectors: Collector[];
  pieces: Pieces;
  unread: Unread;
}

/** Reads one JSON file, and gives what is wrong with it. */
async function feedLog(
  { spec, collectors, pieces, unread }: Feeding,
  path: string,
  file: string,
): Promise<CheckError[]> {
  const faults = new Faults(spec, file);
  let used = 0;
  let firstTerm = '';
  let firstBad = '';
  const sink: LogSink = {
    conversation(conversation) {
      used++;
      faults.addUnread(conversation);
      for (const collector of collectors) collector.conversation?.(conversation);
    },
    pieces(found) {
      used++;
      for (const piece of found) pieces.add(piece);
    },
    other(record, line) {
      const isUsed = collectors.some((collector) => collector.record?.(record, { file, line }));
      if (isUsed) used++;
      return isUsed;
    },
    mayBeSecret: secretTest(spec),
    wantsWrapper: (record) => collectors.some((collector) => collector.wants?.(record)),
    unknown(spot, term) {
      firstTerm ||= term && `, from line ${spot.line}${term}`;
      faults.add(
        'log-unknown',
        spot,
        `holds a record that is no conversation, message or package${term}, so it was not counted.`,
      );
    },
    bad(line, cause) {
      firstBad ||= `line ${line} ${cause}`;
      faults.add('log-unreadable', { line }, `${cause}, so it was not counted.`);
    },
  };
  await readLog(path, file, logReaders, sink);
  const { bad, unknown } = faults;
  if (used > 0 || bad === 1) return faults.close(unread);
  unread.files++;
  const cause =
    bad > unknown
      ? `is not JSON or JSON Lines: ${firstBad}`
      : `holds no conversation or package in a known format${firstTerm}`;
  return [{ code: bad > unknown ? 'log-unreadable' : 'log-unknown', message: `${file} ${cause}. See docs/audit.md.` }];
}

/** Hands on the conversations that were in pieces, once every file is read, and gives what is wrong with them. */
function feedPieces({ spec, collectors, pieces, unread }: Feeding): CheckError[] {
  const faults = new Faults(spec, 'The input');
  for (const conversation of pieces.conversations()) {
    faults.addUnread(conversation);
    if (conversation.events.length > 0) for (const collector of collectors) collector.conversation?.(conversation);
  }
  return faults.close(unread);
}

/** Whether a workbook in a folder needs no reading: it has been saved as a sheet beside itself, or is Excel's lock. */
function isSpare(path: string): boolean {
  return basename(path).startsWith('~$') || ['.csv', '.tsv'].some((end) => existsSync(path.replace(WORKBOOK, end)));
}

/** Hands each conversation, other record and sheet of the inputs to the collectors, and says what it did not read. */
export async function feed(
  spec: Spec,
  collectors: Collector[],
  paths: readonly string[],
  cwd: string,
  errors: CheckError[],
): Promise<Pick<Audit, 'skipped' | 'unread'>> {
  const skipped: string[] = [];
  const unread = { records: 0, files: 0 };
  const feeding = { spec, collectors, unread, pieces: new Pieces(logReaders) };
  for (const { path, isNamed, error } of inputsAt(paths, cwd)) {
    const file = shownPath(cwd, path);
    try {
      if (error) throw error;
      if (SHEET.test(path)) for (const collector of collectors) collector.sheet?.(path, file);
      else if (WORKBOOK.test(path) && (isNamed || !isSpare(path)))
        throw new CannotCheck('log-unknown', `${file} is a workbook. Save the sheet as CSV.`);
      else if (isNamed || LOG.test(path) || (await startsAsJson(path)))
        errors.push(...(await feedLog(feeding, path, file)));
      else if (!WORKBOOK.test(path) && DATA.test(basename(path)))
        throw new CannotCheck(
          'log-unknown',
          `${file} is named like saved data, and was not read. Save it as .json, .jsonl or .csv, or move it out of the folder.`,
        );
      else skipped.push(file);
    } catch (failure) {
      unread.files++;
      const cause = causeOf(failure);
      errors.push(
        cause ? { code: 'log-unreadable', message: `${file} cannot be read: ${cause}.` } : toCheckError(failure),
      );
    }
  }
  errors.push(...feedPieces(feeding));
  return { ...(skipped.length > 0 && { skipped }), ...(unread.records + unread.files > 0 && { unread }) };
}
