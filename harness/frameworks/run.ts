import type { FrameworkName } from '../model/contract.js';

const RUNNABLE: FrameworkName[] = ['plain', 'openai-agents'];

export const runnableFrameworks: readonly string[] = RUNNABLE;

/** The URL of a framework's run entry, which only the child imports. It is the built file, as the child's own is. */
export function runEntry(name: FrameworkName): string | undefined {
  return RUNNABLE.includes(name) ? new URL(`../../dist/frameworks/${name}/run.js`, import.meta.url).href : undefined;
}
