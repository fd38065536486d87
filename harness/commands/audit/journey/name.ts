// How a conversation is named to `--journey`.
import type { Spec } from '../../../model/contract.js';
import type { Conversation } from '../../../model/log.js';
import { maskerFor } from '../secrets.js';

/** An id comes from a log, so a shell must not be able to take any of it for a command. */
function shellWord(text: string): string {
  return /^[\w./:@+=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function journeyCommand(paths: readonly string[], contract: string | undefined, name: string): string {
  const flag = name.startsWith('-') ? [`--journey=${name}`] : ['--journey', name];
  const words = [...paths, ...(contract === undefined ? [] : ['--contract', contract]), ...flag];
  return `npx deskcheck audit ${words.map(shellWord).join(' ')}`;
}

/** By its id, by its id as a report masks it, or by its place. */
export function isNamed(conversation: Conversation, name: string, spec: Spec): boolean {
  const { id, file, line } = conversation;
  if (name === id || name === `${file}:${line}`) return true;
  return id !== undefined && spec.secrets.length > 0 && maskerFor(conversation, spec)(id) === name;
}
