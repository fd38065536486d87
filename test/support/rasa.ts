import { expect, test } from 'vitest';
import { scan } from '../../harness/commands/scan/index.js';
import { project } from './project.js';

type Files = Record<string, string>;

interface InlineSkill {
  /** YAML for the front matter, beside its name and description. */
  front?: string;
  body?: string;
  /** Each field, with its attributes as a YAML flow map would hold them: `{ tries: 'initial_value: 0' }`. */
  public?: Files;
  private?: Files;
  /** Made by `pyTool`, or any other Python. */
  tools?: string[];
  responses?: Files;
}

export interface InlineProject {
  /** The version of `rasa-pro`, or `null` for none. The default has write-once project fields. */
  pin?: string | null;
  memory?: Files;
  skills: Record<string, InlineSkill>;
  shared?: string[];
  files?: Files;
}

/** A tool whose body is these lines. It may start with arguments, as in `pyTool('pick(port: str)', …)`. */
export function pyTool(signature: string, ...lines: string[]) {
  const [, name, args] = /^(\w+)(?:\((.*)\))?$/.exec(signature)!;
  return [
    `@tool(description="${name.replaceAll('_', ' ')}")`,
    `async def ${name}(${args ? `${args}, ` : ''}context: ToolContext = None) -> ToolResult:`,
    ...[...lines, 'return ToolResult(llm_response={"ok": True})'].map((line) => `    ${line}`),
  ].join('\n');
}

export const sets = (key: string, value = '"x"') => `context.memory.set("${key}", ${value})`;
export const gets = (key: string) => `print(context.memory.get("${key}"))`;
export const gated = (tool: string, requires: string) => `tool_constraints:\n  - ${tool}:\n      requires: ${requires}`;

const IMPORTS =
  'from rasa.mantle.tools.decorator import ToolContext, tool\nfrom rasa.mantle.tools.result import ToolResult';
const python = (parts: string[]) => `${[IMPORTS, ...parts].join('\n\n')}\n`;

function fields(all: Files = {}, indent = '') {
  const attributes = (more: string) => [...(/\btype:/.test(more) ? [] : ['type: any']), ...(more ? [more] : [])];
  return Object.entries(all)
    .map(([name, more]) => `${indent}${name}: { ${attributes(more).join(', ')} }\n`)
    .join('');
}

function skillFiles(id: string, { front, body = 'Help the customer.', tools, responses, ...memory }: InlineSkill) {
  const groups = Object.entries(memory).map(([group, all]) => `  ${group}:\n${fields(all, '    ')}`);
  const said = Object.entries(responses ?? {}).map(
    ([name, text]) => `  ${name}:\n    - text: ${JSON.stringify(text)}\n`,
  );
  return Object.entries({
    'skill.md': `---\nname: ${id}\ndescription: ${id}\n${front ? `${front}\n` : ''}---\n\n${body}\n`,
    ...(groups.length > 0 && { 'memory.yml': `schema:\n${groups.join('')}` }),
    ...(tools && { 'tools.py': python(tools) }),
    ...(responses && { 'responses.yml': `responses:\n${said.join('')}` }),
  }).map(([name, text]) => [`skills/${id}/${name}`, text]);
}

/** The files of a small Mantle project, for `project`. */
export function mantle({ pin = '3.21.0', memory, skills, shared, files }: InlineProject, folder = '.'): Files {
  const all = {
    'agent.yml': 'agent:\n  id: ferry\n',
    'integrations.yml': 'channels: {}\n',
    ...(pin && { 'requirements.txt': `rasa-pro==${pin}\n` }),
    ...(memory && { 'memory.yml': fields(memory) }),
    ...(shared && { 'tools/shared.py': python(shared) }),
    ...Object.fromEntries(Object.entries(skills).flatMap(([id, skill]) => skillFiles(id, skill))),
    ...files,
  };
  return Object.fromEntries(Object.entries<string>(all).map(([name, text]) => [`${folder}/${name}`, text]));
}

export async function mantleFindings(inline: InlineProject) {
  const report = await scan({ cwd: project(mantle(inline)).dir });
  expect(report.errors).toEqual([]);
  return report.findings;
}

/** One test for each project, of all that a scan finds there: each as `severity rule fact`, or with its place for a fact. */
export function mantleScans(cases: Record<string, [inline: InlineProject, ...finds: string[]]>) {
  test.each(Object.entries(cases))('%s', async (_, [inline, ...finds]) => {
    const findings = await mantleFindings(inline);
    expect(
      findings.map(({ severity, rule, fact, file, line }) => `${severity} ${rule} ${fact ?? `${file}:${line}`}`),
    ).toEqual(finds);
  });
}
