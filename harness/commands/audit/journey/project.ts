import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { runnable } from '../../../evidence/index.js';
import { completeContract, runEntry } from '../../../frameworks/index.js';
import { leavesOf } from '../../../json/values.js';
import type { Spec } from '../../../model/contract.js';
import { CannotCheck } from '../../../model/error.js';
import type { Json, Scalar } from '../../../model/json.js';
import type { ToolInfo } from '../../../model/run.js';
import { literalsIn } from '../../../probe/literals.js';
import { startRunner } from '../../../run/index.js';
import { readText } from '../../../system/files.js';
import { wordsOf } from '../../../text/words.js';

/** What the contract and the agent's source hold. It is in the repository already, so a journey may hold it too. */
export interface Project {
  spec: Spec;
  toolNamed(name: string): Pick<ToolInfo, 'name' | 'schema'> | undefined;
  /** Their strings, whole, and their numbers. */
  values: Set<Scalar>;
  /** The words of the tools' names, arguments and enums, and of the desk's questions, in lower case. */
  words: Set<string>;
  /** Whether an argument's key is one of the agent's own. */
  hasKey(key: string): boolean;
  /** Whether ids begin with these letters, as `ORD-` in a pattern or a sample shows. */
  hasPrefix(letters: string): boolean;
}

/** Loads the agent as a check does, and calls none of its tools. */
async function agentOf(written: Spec, cwd: string): Promise<{ tools: ToolInfo[]; sources: string[] } | string> {
  const { module, root, handlers, dispatch } = written.agent;
  const path = module ?? root;
  if (
    path === undefined
      ? !handlers && !dispatch
      : !existsSync(resolve(written.dir, path)) && /\.[cm]?[jt]sx?$/.test(path)
  )
    return 'the contract names no source that exists.';
  const spec = await runnable(await completeContract(written, cwd, []), cwd);
  const runner = await startRunner(spec, runEntry(spec.agent.framework), cwd);
  try {
    const described = await runner.describe();
    if ('failure' in described)
      throw new CannotCheck(described.failure.code, `${spec.file}: ${described.failure.message}`);
    return { tools: described.tools, sources: runner.files.map(readText) };
  } finally {
    await runner.close();
  }
}

/** The keys of a schema's objects and the members of its enums. Descriptions are left out, as they give examples. */
function namesIn(schema: Json | undefined): string[] {
  return leavesOf(schema).flatMap(({ path, value }) => [
    ...path.filter((_, at) => path[at - 1] === 'properties'),
    ...(path.at(-2) === 'enum' || path.at(-1) === 'const' ? [String(value)] : []),
  ]);
}

export async function projectOf(spec: Spec, cwd: string, notes: string[]): Promise<Project> {
  const agent = await agentOf(spec, cwd);
  const isLoaded = typeof agent !== 'string';
  if (!isLoaded) notes.push(`No schema was read, so an enum's members may have been replaced: ${agent}`);
  const { tools, sources } = isLoaded ? agent : { tools: [], sources: [] };
  const { start, backend, journeys, otherValues, questions, databases, receipts } = spec;
  const written = leavesOf([start, backend, journeys, otherValues, questions, databases, receipts] as unknown as Json);
  const numbers = sources.flatMap((source) => source.match(/(?<![\w.'"-])\d[\d_]*(\.\d+)?(?![\w'"-])/g) ?? []);
  const values = new Set<Scalar>([
    ...written.map(({ value }) => value),
    ...sources.flatMap(literalsIn).map(({ text }) => text),
    ...numbers.map((number) => Number(number.replaceAll('_', ''))),
  ]);
  const names = tools.flatMap(({ name, schema }) => [name, ...namesIn(schema)]);
  const asked = Object.values(questions).flatMap(({ ask, spokenAs = [] }) => [ask, spokenAs].flat());
  const text = [...sources, JSON.stringify(tools), ...written.flatMap(({ path, value }) => [...path, value])].join(
    '\n',
  );
  const identifiers = new Set(text.match(/[\w$]+/g));
  const prefixes = new Set(
    [...text.matchAll(/([A-Za-z]+)(?=[-_]?(\d|\\+d|\[0-9)|[-_](['"`[(]|\$\{))/g)].map(([, letters]) => letters),
  );
  return {
    spec,
    values,
    words: new Set([...names, ...asked].flatMap(wordsOf)),
    // A contract tells two tools of one name apart as `Agent.tool`, and a log does not.
    toolNamed: (name) =>
      isLoaded
        ? (tools.find((tool) => tool.name === name) ?? tools.find((tool) => tool.name.endsWith(`.${name}`)))
        : { name },
    hasKey: (key) => names.includes(key) || identifiers.has(key) || (!isLoaded && /^[a-z][a-zA-Z_]*\d?$/.test(key)),
    hasPrefix: (letters) => prefixes.has(letters),
  };
}
