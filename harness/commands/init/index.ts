import { resolve } from 'node:path';
import type { Report } from '../../model/report.js';
import { reporting } from '../../report/status.js';
import { sourceAt } from '../shared/source-at.js';

/** Drafts a contract and the Vitest file. */
export function init({
  cwd = process.cwd(),
  dir = '.',
  onProgress,
}: { cwd?: string; dir?: string; onProgress?(text: string): void } = {}): Promise<Report> {
  return reporting('init', async (report) =>
    (await import('./initialise.js')).initialise(report, resolve(cwd), sourceAt(cwd, dir), onProgress),
  );
}
