import { resolve } from 'node:path';
import { toolsCalledIn } from '../../guess/prompt-tools.js';
import type { Scan } from '../../model/scan.js';
import { shownPath } from '../../system/files.js';
import { filledColumns } from './database/filled.js';
import { findHomeMade } from './describe/dispatchers.js';
import { textOfFile } from './describe/texts.js';
import { speltNames } from './describe/tool-names.js';
import type { FrameworkScan } from './framework.js';
import { findHandlers } from './handlers/index.js';
import { createMachine } from './machine.js';
import type { ScanOrder } from './request.js';
import { promptFiles, sourceFiles } from './source/disk.js';
import { promptFilesOf } from './source/prompts.js';
import { Sources } from './source/sources.js';
import { parseStore } from './state/stores.js';
import { placesFrom, summarise } from './summarise.js';
import { walkProject } from './walk.js';

/** Finds the tools in a project's source, and the session keys that each writes and reads. Runs none of it. */
export function scan(order: ScanOrder & { frameworks: FrameworkScan[] }): Scan {
  const { cwd, dir = '.', entries, frameworks, stores = [] } = order;
  const sources = new Sources(frameworks);
  const paths = entries?.map((entry) => resolve(cwd, entry)) ?? sourceFiles(resolve(cwd, dir));
  sources.include(paths, entries !== undefined);
  const machine = createMachine(
    sources,
    frameworks,
    stores.map((store) => parseStore(cwd, store)),
  );
  walkProject(machine);
  const found = summarise(machine, cwd);
  // A schema or an admin app may lie beside the scanned folder.
  const filled = filledColumns(
    machine,
    found,
    shownPath(cwd, resolve(cwd, dir)).startsWith('..') ? resolve(cwd, dir) : resolve(cwd),
  );
  if (filled.length > 0) found.filledColumns = filled;
  const homeMade = entries ? [] : findHomeMade(machine, ({ fileName }) => shownPath(cwd, fileName));
  if (homeMade.length > 0) found.homeMade = homeMade;
  if (!entries && !order.skipsHandlers) found.handlers = findHandlers(machine, placesFrom(cwd));
  const prompts = entries ? promptFilesOf(sources.scanned, resolve(cwd, dir)) : promptFiles(resolve(cwd, dir));
  found.texts?.push(...prompts.flatMap((path) => textOfFile(path, shownPath(cwd, path))));
  // The names take a pass over all the source, so they are gathered only where there is a call to compare.
  if (found.texts?.some(({ text }) => toolsCalledIn(text).length > 0)) found.spelt = speltNames(sources);
  if (sources.unread.length > 0)
    found.unread = sources.unread.map((unread) => ({ ...unread, file: shownPath(cwd, unread.file) }));
  return found;
}
