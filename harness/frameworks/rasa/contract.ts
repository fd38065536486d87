import { resolve } from 'node:path';
import { suggest } from '../../guess/likely.js';
import { unique } from '../../json/lists.js';
import { pathText } from '../../json/path.js';
import type { Spec, Wording } from '../../model/contract.js';
import { covers } from '../../notation/fact-name.js';
import { readProject } from './project/index.js';
import { conversationWrites, withoutRoot } from './project/memory.js';
import type { Project, Response } from './project/types.js';
import { setSchemasOf } from './settable.js';

/** Each fact that a name in a contract can mean. It may have its scope or not, and may go on into the value. */
function factsNamed({ fields }: Project, written: string): string[] {
  if (written.includes('(')) return [written];
  const key = withoutRoot(written);
  const meant = (spell: (field: Project['fields'][number]) => string): string[] =>
    fields.flatMap((field) => {
      const name = spell(field);
      if (key === name || key.startsWith(`${name}.`)) return field.fact + key.slice(name.length);
      return key.includes('*') && covers(key, name) ? field.fact : [];
    });
  const scoped = meant(({ scope, name }) => `${scope}.${name}`);
  const facts = scoped.length > 0 && !key.includes('*') ? scoped : [...scoped, ...meant(({ name }) => name)];
  return unique(key.includes('*') || facts.length === 0 ? [key, ...facts] : facts);
}

/** The contract, with each field named as the session names it. */
function withFacts(spec: Spec, project: Project, mistakes: string[]): Spec {
  const all = (name: string): string[] => factsNamed(project, name);
  const one = (where: string) => (name: string) => {
    const facts = all(name);
    if (facts.length > 1) mistakes.push(`${where}: more than one scope has "${name}". Write ${facts.join(' or ')}.`);
    return facts.slice(0, 1);
  };
  const renamed = <T>(map: Record<string, T>, names: typeof all): Record<string, T> =>
    Object.fromEntries(Object.entries(map).flatMap(([key, value]) => names(key).map((name) => [name, value])));
  const changed = <T>(map: Record<string, T>, change: (value: T, key: string) => T): Record<string, T> =>
    Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value, key)]));
  return {
    ...spec,
    start: renamed(spec.start, one('start')),
    modelSets: unique([...spec.modelSets.flatMap(all), ...conversationWrites(project).map(({ field }) => field.fact)]),
    journeys: changed(spec.journeys, ({ start, backend, steps }, name) => ({
      backend,
      start: renamed(start, one('start')),
      steps: steps.map((step) => ('set' in step ? { set: renamed(step.set, one(`journeys.${name}`)) } : step)),
    })),
    questions: changed(spec.questions, (question, id) => ({
      ...question,
      fact: one(`questions.${id}`)(question.fact)[0]!,
    })),
    secrets: unique(spec.secrets.flatMap(all)),
    internal: renamed(spec.internal, all),
    reveals: spec.reveals && renamed(spec.reveals, all),
    otherValues: spec.otherValues && renamed(spec.otherValues, all),
    ignore: spec.ignore.map((entry) => {
      const facts = entry.fact === undefined ? [] : all(entry.fact);
      return facts.length === 1 ? { ...entry, fact: facts[0] } : entry;
    }),
  };
}

/** The response that a wording names, by itself or by its path in a file. */
function responseOf({ source }: Wording, { responses }: Project): Response | undefined {
  const inFile = 'file' in source && source.path ? /^responses\.([^.]+)/.exec(pathText(source.path))?.[1] : undefined;
  const wanted = 'response' in source ? source.response : inFile;
  return responses.findLast(({ name }) => name === wanted);
}

/** Reads each response that is wording, and makes the handoff's confirmation wording if the contract has not. */
function withResponses(spec: Spec, project: Project, mistakes: string[]): Spec {
  const [wording, places] = [{ ...spec.wording }, { ...spec.places }];
  const named = Object.values(wording).map((entry) => responseOf(entry, project)?.name);
  for (const { id, constraints } of project.skills.filter(({ isDisabled }) => !isDisabled)) {
    for (const { tool, confirmation } of constraints) {
      const name = confirmation?.ask?.text;
      const isHandoff = [tool, `${id}.${tool}`].some((own) => spec.handoff.tools.includes(own));
      if (isHandoff && !named.includes(name) && project.responses.some((response) => response.name === name))
        wording[name!] ??= { spoken: 'before', source: { response: name! }, promises: [] };
    }
  }
  for (const [id, entry] of Object.entries(wording)) {
    const response = responseOf(entry, project);
    if (response) {
      const { variants, file, line } = response;
      const source = 'response' in entry.source ? { text: variants.map(({ text }) => text) } : entry.source;
      wording[id] = { ...entry, source, rephrased: variants.some(({ isRephrased }) => isRephrased) || entry.rephrased };
      places[`wording.${id}`] = { file, line };
    } else if ('response' in entry.source) {
      const hint = suggest(
        entry.source.response,
        project.responses.map(({ name }) => name),
      );
      mistakes.push(`wording.${id}.source: the project has no response "${entry.source.response}".${hint}`);
    }
  }
  return { ...spec, wording, places };
}

/** Completes a contract from its Mantle project, which says what the model may set, and what is said before a transfer. */
export default function completeContract(spec: Spec, cwd: string, mistakes: string[]): Spec {
  const project = readProject(resolve(spec.dir, spec.agent.root!), cwd, spec.agent.memory === 'flat');
  const completed = withResponses(withFacts(spec, project, mistakes), project, mistakes);
  return { ...completed, voice: spec.voice ?? project.isVoice, setSchemas: setSchemasOf(completed, project), project };
}
