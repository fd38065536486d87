import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import { shownPath } from '../system/files.js';

/**
 * Gives a report's file as GitHub knows it: from the root of the checkout, which is the workspace or a folder in it.
 * Outside a workspace the file stays as it is.
 */
export function pathsFromCheckout(cwd: string, workspace: string | undefined): (file: string) => string {
  if (!workspace || !existsSync(workspace)) return (file) => file;
  const way = shownPath(realpathSync(workspace), realpathSync(cwd));
  const folders = way.split('/');
  if (folders[0] === '..' || isAbsolute(way)) return (file) => file;
  const depth = [...folders, ''].findIndex((_, at) => existsSync(join(workspace, ...folders.slice(0, at), '.git')));
  return (file) => posix.join(...folders.slice(Math.max(depth, 0)), file);
}
