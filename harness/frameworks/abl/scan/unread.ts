import type { Unread } from '../../../model/scan.js';
import { shownPath } from '../../../system/files.js';
import { agentFiles, rootOf } from '../project/files.js';
import type { Project } from '../project/types.js';

const HOLDS_AN_AGENT = /\.(agent|supervisor)\.\w+$/;

/** What the parser could not read, and each file that is named as an agent's and gave none. */
export function unreadIn({ root, agents, errors }: Project, cwd: string): Unread[] {
  const seen = new Set([...agents, ...errors].map(({ file }) => file));
  const empty = agentFiles(root)
    .filter((path) => HOLDS_AN_AGENT.test(path) && rootOf(path, root) === root)
    .map((path) => shownPath(cwd, path))
    .filter((file) => !seen.has(file));
  return [
    ...errors.map(({ file, line, text }) => ({ file, line, cause: text })),
    ...empty.map((file) => ({ file, line: 1, cause: 'no AGENT or SUPERVISOR is named in it' })),
  ];
}
