import { LIMITS } from '../model/limits.js';
import type { ToolsLeftOut, UntestedSdk } from '../model/report.js';

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Ends a sentence about something that is past a limit. */
export function pastLimit(limit: 'nesting' | 'values' | 'contractValues' | 'characters' | 'messages'): string {
  const most = LIMITS[limit].toLocaleString('en');
  if (limit === 'nesting') return `is nested past the limit of ${most} levels`;
  return `is past the limit of ${most} ${limit === 'contractValues' ? 'values' : limit}`;
}

export function untestedNote({ name, version, tested }: UntestedSdk): string {
  return `${name} ${version} is installed, and deskcheck is tested with ${tested.join(', ')}, so a run may differ from production`;
}

const MOST_NAMED = 5;

export function leftOutNote({ names, of, fix }: ToolsLeftOut): string {
  const rest = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return `runs ${of - names.length} of the ${of} tools in the source, and not ${names.slice(0, MOST_NAMED).join(', ')}${rest}. ${fix}`;
}

export function messageOf(error: unknown): string {
  const message = (error as { message?: unknown } | null)?.message;
  if (typeof message === 'string') return message;
  try {
    return typeof error === 'object' ? JSON.stringify(error) : String(error);
  } catch {
    return 'a value that cannot be shown';
  }
}
