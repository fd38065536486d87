import { join } from 'node:path';
import type { Spec } from '../model/contract.js';

const TELEMETRY_OFF = { DO_NOT_TRACK: '1', OTEL_SDK_DISABLED: 'true' };

export function mayExec({ allow = [] }: Pick<Spec, 'allow'>): boolean {
  return allow.some((entry) => entry.startsWith('exec '));
}

/** The child's whole environment. Nothing of the user's own gets in, so no key can be used by accident. */
export function environmentFor(spec: Pick<Spec, 'allow' | 'env'>, scratch: string): Record<string, string> {
  const { PATH = '', SystemRoot } = process.env;
  return {
    TZ: 'UTC',
    LANG: 'en_US.UTF-8',
    HOME: join(scratch, 'home'),
    TMPDIR: join(scratch, 'tmp'),
    ...(SystemRoot ? { SystemRoot } : {}),
    ...(mayExec(spec) ? { PATH } : {}),
    ...TELEMETRY_OFF,
    ...spec.env,
  };
}
