import { PROJECT, type Field, type Project, type Written } from './types.js';

/** A key without the `session.` or `memory.` that conditions and templates put before it. */
export function withoutRoot(key: string): string {
  return key.replace(/^(session|memory)\.(?=[^.]+\.[^.])/, '');
}

/** The field that a key means while a skill is active: that skill's own, or else the project's. It may be private. */
export function fieldFor({ fields }: Project, key: string, skill: string | undefined): Field | undefined {
  const names = key.includes('.') ? [withoutRoot(key)] : [`${skill}.${key}`, `${PROJECT}.${key}`];
  return names.map((wanted) => fields.find(({ scope, name }) => `${scope}.${name}` === wanted)).find(Boolean);
}

export function mayRead(field: Field, skill: string | undefined): boolean {
  return !field.isPrivate || field.scope === skill;
}

export function mayWrite(
  { scope, attributes: { writable_by: writers, immutable } }: Field,
  skill: string | undefined,
): boolean {
  if (immutable === true) return false;
  return scope === PROJECT ? !Array.isArray(writers) || writers.includes(skill ?? null) : scope === skill;
}

/** Whether the engine refuses to write a field that has a value. `undefined` if the project pins no version that says. */
export function isWriteOnce(project: Project, { scope, attributes }: Field): boolean | undefined {
  return scope === PROJECT && attributes.mutable !== true && project.isWriteOnce;
}

/** The fields that are given a value in conversation, with no tool: by the model, a `collect` step or a button. */
export function conversationWrites(project: Project): { field: Field; at: Written }[] {
  const { fields, skills, responses } = project;
  const settable = fields.filter(({ attributes }) => attributes.llm_settable === true);
  const collected = skills.flatMap(({ id, steps }) =>
    steps.flatMap(({ collect }) => (collect ? [{ field: fieldFor(project, collect.text, id), at: collect }] : [])),
  );
  const byModel = [
    ...settable.map((field) => ({ field, at: { text: field.name, file: field.file, line: field.line } })),
    ...collected,
  ];
  const buttons = responses.flatMap(({ variants }) => variants.flatMap(({ sets }) => sets));
  return [
    ...byModel.filter(({ field }) => field?.scope !== PROJECT),
    ...buttons.map((at) => ({ field: fieldFor(project, at.text, undefined), at })),
  ].flatMap(({ field, at }) => (field ? [{ field, at }] : []));
}
