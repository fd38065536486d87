import { NO_SDK } from '../../frameworks/index.js';
import type { AgentSource } from '../../model/contract.js';
import type { Scan } from '../../model/scan.js';
import { fromSpecs } from './candidates.js';

const MOST_DISPATCHERS = 2;

/** Adds the ways in through the agent's own dispatcher. They come first unless a module exports whole tools. */
export function withDispatchers(
  others: AgentSource[],
  { homeMade = [], exports = [] }: Scan,
  cwd: string,
): AgentSource[] {
  const own = homeMade.slice(0, MOST_DISPATCHERS).map(({ tools, dispatch, signature }): AgentSource => ({
    framework: NO_SDK,
    module: fromSpecs(cwd, dispatch.file),
    dispatch: dispatch.name,
    signature,
    tools: tools.file === dispatch.file ? tools.name : `${fromSpecs(cwd, tools.file)}#${tools.name}`,
  }));
  const hasNoSdk = others.every(({ framework }) => framework === NO_SDK);
  return hasNoSdk && exports.length === 0 ? [...own, ...others] : [...others, ...own];
}
