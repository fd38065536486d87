import { dirname, join } from 'node:path';
import { isObject, leavesOf } from '../../../json/values.js';
import { CannotCheck } from '../../../model/error.js';
import type { JsonObject } from '../../../model/json.js';
import { shownPath } from '../../../system/files.js';
import { pythonFiles, skillFiles } from './files.js';
import { toolsDefinedIn } from './python.js';
import { readSkill } from './skill.js';
import { PROJECT, type Field, type Project, type Response, type Variant } from './types.js';
import { versionOf } from './version.js';
import { readYaml, type Entry } from './yaml.js';

const DEFAULT_TIMEOUT = 10;
const FLAGS = ['llm_settable', 'seed', 'mutable', 'immutable', 'pii'];
const BUTTON = /\bset:(?:session|memory)\.([\w-]+\.\w+)\s*=/g;

function attributesOf(field: Entry): Field['attributes'] {
  const { value } = field;
  const flags = FLAGS.filter((flag) => field.at(flag).isTrue).map((flag) => [flag, true]);
  return isObject(value) ? { ...value, ...Object.fromEntries(flags) } : {};
}

/** The root file is a flat map of fields. A skill's nests them under `schema`, then `public` or `private`. */
function fieldsOf(file: Entry, scope: string): Omit<Field, 'fact'>[] {
  const schema = file.at('schema');
  const isNested = scope !== PROJECT || ['public', 'private'].some((key) => schema.at(key).entries.length > 0);
  const groups = isNested ? [schema.at('public'), schema.at('private')] : [file];
  return groups.flatMap((group) =>
    group.entries.map((entry) => ({
      ...{ scope, name: entry.key, ...entry.place },
      isPrivate: group.key === 'private',
      attributes: attributesOf(entry),
    })),
  );
}

function variantOf(entry: Entry): Variant {
  const payloads = entry.at('buttons').items.flatMap((button) => button.at('payload').written ?? []);
  return {
    ...(entry.written ?? entry.at('text').written ?? { text: '', ...entry.place }),
    condition: entry.at('condition').written,
    isRephrased: entry.at('metadata').at('rephrase').isTrue,
    sets: payloads.flatMap(({ text, ...place }) =>
      [...text.matchAll(BUTTON)].map(([, key]) => ({ text: key!, ...place })),
    ),
  };
}

export function responsesOf(file: Entry, skill: string): Response[] {
  return file.at('responses').entries.map((entry) => ({
    ...{ name: entry.key, ...entry.place },
    skill: skill === PROJECT ? undefined : skill,
    variants: (entry.items.length > 0 ? entry.items : [entry]).map(variantOf),
  }));
}

/** The settings of one value under a part of `agent.yml`. The path of one in the `agent` block does not repeat that. */
function settingsIn({ entries }: Entry, path = 'agent', depth = 0): JsonObject {
  const pairs = entries.flatMap((entry) => {
    const { key, written, value = null } = entry;
    const name = depth === 0 && key === 'agent' ? path : `${path}.${key}`;
    return written ? [[name, value] as const] : Object.entries(settingsIn(entry, name, depth + 1));
  });
  return Object.fromEntries(pairs);
}

/** Reads all of a Mantle project but its Python. With `isFlat`, fields of one name are one fact. */
export function readProject(root: string, cwd: string, isFlat = false): Project {
  const paths = skillFiles(root);
  if (paths.length === 0) {
    const shown = shownPath(cwd, root) || '.';
    throw new CannotCheck('no-source', `${shown} is not a Rasa Mantle project: it has no skills/*/skill.md.`);
  }
  const skills = paths.map((path) => readSkill(path, cwd));
  const scopes = [[PROJECT, root] as const, ...skills.map(({ id }, at) => [id, dirname(paths[at]!)] as const)];
  const fields = scopes.flatMap(([scope, folder]) => fieldsOf(readYaml(join(folder, 'memory.yml'), cwd), scope));
  const isShared = ({ scope, name }: Omit<Field, 'fact'>): boolean =>
    !isFlat && fields.some((other) => other.name === name && other.scope !== scope);
  const agent = readYaml(join(root, 'agent.yml'), cwd);
  const timeout = Number(agent.at('tool_timeout').value);
  const toolTimeout = timeout > 0 ? timeout : DEFAULT_TIMEOUT;
  const channels = readYaml(join(root, 'integrations.yml'), cwd).at('channels').entries;
  return {
    ...{ root, ...versionOf(root, cwd), skills },
    fields: fields.map((field) => ({ ...field, fact: isShared(field) ? `${field.scope}.${field.name}` : field.name })),
    sharedToolFiles: pythonFiles(root, ['tools/*.py']),
    nestedTools: pythonFiles(root, ['tools/*/**/*.py', 'skills/*/tools/*/**/*.py']).flatMap((path) =>
      toolsDefinedIn(path, cwd),
    ),
    settings: { ...settingsIn(agent), 'agent.tool_timeout': toolTimeout },
    responses: scopes.flatMap(([scope, folder]) => responsesOf(readYaml(join(folder, 'responses.yml'), cwd), scope)),
    toolTimeout,
    isVoice: channels.some(
      (channel) => channel.at('enabled').value !== false && leavesOf(channel.at('tts').value).length > 0,
    ),
    hookFiles: pythonFiles(root, ['hooks.py', 'hooks/**/*.py']).map((path) => shownPath(cwd, path)),
  };
}
