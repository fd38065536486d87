import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { scanProjectWith, checkStores, scanFolder } from '../../evidence/scan.js';
import { unreadErrors } from '../../evidence/unrun.js';
import { CannotCheck } from '../../model/error.js';
import type { Report } from '../../model/report.js';
import { reporting, toCheckError } from '../../report/status.js';
import { findingsOf } from '../../rules/index.js';
import { scanSource, type ScanOrder } from '../../scan/js/request.js';
import { noteRemoved } from '../../store/stored-file.js';
import { shownPath } from '../../system/files.js';
import { holdScan, type BaselineOptions } from '../shared/baseline.js';
import { sourceAt } from '../shared/source-at.js';
import { scanResultOf } from './result.js';

/** Reads the source under a folder. It needs no contract, and runs nothing. */
export function scan({
  cwd = process.cwd(),
  dir = '.',
  stores,
  ...holding
}: Omit<Partial<ScanOrder & BaselineOptions>, 'entries' | 'skipsHandlers'> = {}): Promise<Report> {
  return reporting('scan', async (report) => {
    const path = sourceAt(cwd, dir);
    checkStores(cwd, stores);
    const onError = (error: unknown): void => void report.errors.push(toCheckError(error));
    const isFile = statSync(path).isFile();
    if (isFile && holding.writesBaseline)
      throw new CannotCheck('usage', `A baseline belongs to a folder, and ${dir} is a file.`);
    // A route is judged by both its ends, so all of a project is read, and what lies in the one file is reported.
    const whole = isFile ? await scanProjectWith(path, resolve(cwd)) : undefined;
    const isAsked = ({ file }: { file?: string }): boolean => !whole || file === shownPath(resolve(cwd), path);
    const scans = isFile
      ? [whole ?? (await scanSource({ cwd, stores, entries: [path] }))]
      : await scanFolder({ cwd, stores, dir: path, skipsHandlers: true }, onError);
    report.scan = scanResultOf(
      scans.map((found) => ({
        ...found,
        routes: found.routes.filter(isAsked),
        delegates: found.delegates?.filter(isAsked),
      })),
    );
    report.errors.push(...scans.flatMap(unreadErrors));
    if (
      report.scan.tools.length + report.scan.routes.length === 0 &&
      report.errors.length === 0 &&
      !scans.some(({ declared, agents }) => declared ?? agents?.some(isAsked))
    )
      throw new CannotCheck(
        'nothing-checked',
        `No ${whole ? 'agent' : 'tool'} was found in ${dir}, so nothing was checked.`,
      );
    report.findings = scans.flatMap((found) => findingsOf({ scan: found })).filter(isAsked);
    if (isFile) return;
    const held = holdScan(path, report.findings, report.errors.length === 0, { ...holding, cwd: resolve(cwd) });
    report.findings = held.findings;
    if (held.changed.length > 0) report.changed = held.changed;
    noteRemoved(report, cwd);
  });
}
