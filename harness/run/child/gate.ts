import type { LiveTool } from '../../model/framework.js';
import type { Session } from './session.js';

/**
 * The unset keys that keep a tool closed, or `undefined` if it is open.
 * A predicate names no keys, so a key counts only if setting it, and no other, would open the tool.
 */
export async function closedBy(tool: LiveTool, session: Session): Promise<string[] | undefined> {
  session.takeReads();
  if (await tool.isOpen()) return undefined;
  const read = session.takeReads();
  if (tool.requires) return tool.requires.filter((key) => !session.state[key]);
  const openers: string[] = [];
  for (const key of read.filter((name) => !session.state[name])) {
    if (await session.supposing(key, async () => tool.isOpen()).catch(() => false)) openers.push(key);
  }
  return openers.length === 1 ? openers : [];
}
