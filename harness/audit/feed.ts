import { logReaders } from '../frameworks/logs.js';
import { causeOf, inputsAt, readLog, startsAsJson, type LogSink } from '../logs/index.js';
import type { CheckError } from '../model/report.js';
import { toCheckError } from '../report/status.js';
import { shownPath } from '../value/files.js';
import { count } from '../value/text.js';
import type { Collector } from './collector.js';

const SHEET = /\.[ct]sv$/i;
const LOG = /\.(json|jsonl|ndjson)(\.gz)?$/i;
/** How many faulty lines of one file are named. */
const MOST_NAMED = 100;

/** Reads one JSON file, and gives what is wrong with it. */
async function feedLog(collectors: Collector[], path: string, file: string): Promise<CheckError[]> {
  const errors: CheckError[] = [];
  let [used, bad, unknown] = [0, 0, 0];
  const fault = (code: string, line: number, cause: string): void => {
    if (errors.length < MOST_NAMED) errors.push({ code, message: `${file}:${line} ${cause}, so it was not counted.` });
  };
  const sink: LogSink = {
    conversation(conversation) {
      used++;
      for (const collector of collectors) collector.conversation?.(conversation);
    },
    other(record, line) {
      const isUsed = collectors.some((collector) => collector.record?.(record, { file, line }));
      if (isUsed) used++;
      return isUsed;
    },
    wantsWrapper: (record) => collectors.some((collector) => collector.wants?.(record)),
    unknown(line) {
      unknown++;
      fault('log-unknown', line, 'holds a record that is no conversation, message or package');
    },
    bad(line, cause) {
      bad++;
      fault('log-unreadable', line, cause);
    },
  };
  await readLog(path, file, logReaders, sink);
  if (used === 0 && (bad === 0 || bad > 1)) {
    const cause = bad > unknown ? 'is not JSON or JSON Lines' : 'holds no conversation or package in a known format';
    return [
      { code: bad > unknown ? 'log-unreadable' : 'log-unknown', message: `${file} ${cause}. See docs/audit.md.` },
    ];
  }
  const more = bad + unknown - errors.length;
  if (more > 0) errors.push({ code: 'log-unreadable', message: `${file} has ${count(more, 'more faulty record')}.` });
  return errors;
}

/** Hands each conversation, other record and sheet of the inputs to the collectors, and gives the files it skipped. */
export async function feed(
  collectors: Collector[],
  paths: readonly string[],
  cwd: string,
  errors: CheckError[],
): Promise<string[]> {
  const skipped: string[] = [];
  for (const { path, isNamed, error } of inputsAt(paths, cwd)) {
    const file = shownPath(cwd, path);
    try {
      if (error) throw error;
      if (SHEET.test(path)) for (const collector of collectors) collector.sheet?.(path, file);
      else if (isNamed && /\.(xlsx?|ods|numbers)$/i.test(path))
        errors.push({ code: 'log-unknown', message: `${file} is a workbook. Save the sheet as CSV.` });
      else if (isNamed || LOG.test(path) || (await startsAsJson(path)))
        errors.push(...(await feedLog(collectors, path, file)));
      else skipped.push(file);
    } catch (failure) {
      const cause = causeOf(failure);
      errors.push(
        cause ? { code: 'log-unreadable', message: `${file} cannot be read: ${cause}.` } : toCheckError(failure),
      );
    }
  }
  return skipped;
}
