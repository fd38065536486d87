import { fieldFor, mayRead, mayWrite, withoutRoot } from '../project/memory.js';
import { PROJECT, type Field, type Project } from '../project/types.js';
import type { RefusedSite } from './types.js';
import { factsOf, isEngineKey, type Use } from './uses.js';

type Verdict = Pick<RefusedSite, 'cause' | 'instead' | 'isInferred'> & { field?: Field };

function namesakeOf({ fields }: Project, key: string): Field | undefined {
  const namesakes = fields.filter(({ name }) => name === key.split('.').at(-1));
  return namesakes.find(({ isPrivate }) => !isPrivate) ?? namesakes[0];
}

function judgeRead(project: Project, key: string, skill: string): Verdict | undefined {
  const meant = fieldFor(project, key, skill);
  if (meant) return mayRead(meant, skill) ? undefined : { cause: 'private', field: meant };
  const field = namesakeOf(project, key);
  if (!field) return { cause: 'undeclared', isInferred: true };
  if (!mayRead(field, skill)) return { cause: 'private', field };
  return { cause: 'foreign', field, instead: `${field.scope}.${field.name}`, isInferred: true };
}

function judgeWrite(project: Project, key: string, skill: string): Verdict | undefined {
  const field = fieldFor(project, key, skill);
  if (!field) return { cause: 'undeclared', field: namesakeOf(project, key) };
  if (mayWrite(field, skill)) return undefined;
  return [PROJECT, skill].includes(field.scope)
    ? { cause: 'locked', field }
    : { cause: 'foreign', field, isInferred: true };
}

/** The reads and writes that the engine's scopes do not allow, judged in each skill that may be active. */
export function refusedSites(project: Project, uses: Use[]): RefusedSite[] {
  return uses.flatMap(({ access, site: { key, file, line, isCaught }, skills, offered }) => {
    if (key === null || isEngineKey(project, key)) return [];
    const active = skills.filter(({ isDisabled }) => !isDisabled).map(({ id }) => id);
    const verdicts = active.flatMap((skill) => {
      const verdict = (access === 'read' ? judgeRead : judgeWrite)(project, withoutRoot(key), skill);
      return verdict ? [{ ...verdict, skill }] : [];
    });
    if (!verdicts[0]) return [];
    // Code that several skills share may use a field where there is one, and mean to do without it elsewhere.
    if (verdicts.length < active.length && (access === 'read' || isCaught)) return [];
    const { field, skill, ...verdict } = verdicts[0];
    // Training is documented to reject an undeclared write, but may not look for one in each importer of a shared tool.
    const isUntrained = offered?.isShared && verdict.cause === 'undeclared' && field;
    return {
      ...{ file, line, access, ...verdict },
      key: field?.fact ?? factsOf(project, key, skill, false)[0]!,
      by: offered?.tool.name ?? file,
      skills: verdicts.map((each) => each.skill),
      ...(field && { field: { scope: field.scope, file: field.file, line: field.line } }),
      ...(isUntrained && { isInferred: true }),
    };
  });
}
