import { resolve } from 'node:path';
import { same } from '../../../json/values.js';
import type { PythonSite } from '../../../scan/python/types.js';
import { readText } from '../../../system/files.js';
import { fieldFor, isWriteOnce, mayWrite } from '../project/memory.js';
import type { Field, Project } from '../project/types.js';
import type { RepeatedWrite } from './types.js';
import type { Use } from './uses.js';

type Repeat = Omit<RepeatedWrite, 'key' | 'version'>;

const placed = ({ site: { file, line }, offered }: Use): RepeatedWrite['first'] => ({
  file,
  line,
  by: offered?.tool.name ?? file,
});
const stores = ({ site }: Use, value: PythonSite['value']): boolean => value !== undefined && same(site.value, value);

function excludes(a: PythonSite, b: PythonSite): boolean {
  return a.arms.some((arm) => b.arms.some((other) => other !== arm && other.split(':')[0] === arm.split(':')[0]));
}

/** A write under `except` stands in for one that the `try` did not reach. */
function isFallback({ file, arms }: PythonSite, cwd: string): boolean {
  const lines = arms.length > 0 ? readText(resolve(cwd, file)).split('\n') : [];
  return arms.some((arm) => arm.endsWith(':0') && /^\s*except\b/.test(lines[parseInt(arm) - 1] ?? ''));
}

/** Whether a write has always happened by the time that a later one is reached. */
function precedes(first: Use, later: Use): boolean {
  if (!first.offered || first.offered !== later.offered) return false;
  const { isCertain, arms, line } = first.site;
  // An `if` in a loop or a wrapper is tested again for each write, and may go another way.
  const isOwn = (arm: string): boolean => parseInt(arm) > first.offered!.tool.line && parseInt(arm) < line;
  const isShared = (arm: string): boolean => isOwn(arm) && later.site.arms.includes(arm);
  return isCertain ?? (arms.length > 0 && line < later.site.line && arms.every(isShared));
}

/** Two steps of one skill may be on different branches, and so may two writes of one tool. */
function mayFollow(first: Use, later: Use): boolean {
  return first.offered
    ? first.offered !== later.offered || !excludes(first.site, later.site)
    : first.site.file !== later.site.file;
}

function repeatOf(
  { file, line, attributes: { initial_value: initial, seed } }: Field,
  writes: Use[],
  cwd: string,
): Repeat | undefined {
  if (!writes[0]) return undefined;
  // No guard helps here: the field is never empty, so no write can succeed.
  if ((initial ?? null) !== null) {
    const isSameValue = writes.every((write) => stores(write, initial));
    return { first: { file, line, by: 'initial_value' }, again: writes.map(placed), isCertain: true, isSameValue };
  }
  const bare = writes.filter(({ site }) => !site.isGuarded && !isFallback(site, cwd));
  const pairs = writes.flatMap((first, at) =>
    bare
      .filter((later) => !first.site.clears && mayFollow(first, later))
      .filter((later) => first.offered !== later.offered || writes.indexOf(later) > at)
      // Catching the refusal is a way to say "unless it is set".
      .filter((later) => !later.site.isCaught || precedes(first, later))
      .map((later) => ({
        first,
        later,
        isCertain: precedes(first, later),
        isSameValue: stores(later, first.site.value),
      })),
  );
  const worst =
    pairs.find(({ isCertain, isSameValue }) => isCertain && !isSameValue) ??
    pairs.find(({ isCertain }) => isCertain) ??
    pairs[0];
  if (!worst) {
    const first = { file, line, by: 'seed' };
    const unready = bare.filter(({ site }) => !site.isCaught);
    return seed === true && unready[0]
      ? { first, again: unready.map(placed), isCertain: false, isSameValue: false }
      : undefined;
  }
  const { first, later, isCertain, isSameValue } = worst;
  const others = pairs.filter((pair) => pair.first === first && pair !== worst).map((pair) => pair.later);
  return { first: placed(first), again: [later, ...others].map(placed), isCertain, isSameValue };
}

/** Each write-once field that may be written when it has a value. */
export function repeatedWrites(project: Project, uses: Use[], cwd: string): RepeatedWrite[] {
  return project.fields.flatMap((field) => {
    const isOnce = isWriteOnce(project, field);
    if (isOnce === false) return [];
    const writes = uses.filter(
      ({ access, site: { key }, skills }) =>
        access === 'write' &&
        key !== null &&
        skills.some(({ id, isDisabled }) => !isDisabled && fieldFor(project, key, id) === field && mayWrite(field, id)),
    );
    const repeat = repeatOf(field, writes, cwd);
    return repeat ? { key: field.fact, ...repeat, ...(isOnce && { version: project.pin }) } : [];
  });
}
