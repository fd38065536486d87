import type { TestContext } from 'vitest';

/** Skips a test whose tools are missing, and says how to get them. Where `.ci/run` has installed them, it fails instead. */
export function needs({ skip }: TestContext, required: string, missing: string | false | undefined) {
  if (!missing) return;
  if (process.env[required]) throw new Error(missing);
  console.warn(`Skipped. ${missing}`);
  skip(missing);
}
