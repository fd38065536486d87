import type { LiveTool } from '../../model/framework.js';
import type { Session } from './session.js';

/** The unset keys that keep a tool closed, or `undefined` if it is open. */
export async function closedBy(tool: LiveTool, session: Session): Promise<string[] | undefined> {
  session.takeReads();
  return (await tool.isOpen()) ? undefined : keysClosing(tool, session);
}

/**
 * The same for a tool that has just been found closed, whose gate made the session's latest reads.
 * A predicate names no keys, so a key counts only if setting it, and no other, would open the tool.
 */
export async function keysClosing(tool: LiveTool, session: Session): Promise<string[]> {
  const read = session.takeReads();
  if (tool.requires) return tool.requires.filter((key) => !session.state[key]);
  const openers: string[] = [];
  for (const key of read.filter((name) => !session.state[name])) {
    if (await session.supposing(key, async () => tool.isOpen()).catch(() => false)) openers.push(key);
  }
  return openers.length === 1 ? openers : [];
}
