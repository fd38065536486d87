import { resolve } from 'node:path';
import { listOf } from '../json/lists.js';
import { pathText, valueAt } from '../json/path.js';
import { isObject, textsIn } from '../json/values.js';
import type { Spec } from '../model/contract.js';
import { CannotCheck } from '../model/error.js';
import type { Json, Path } from '../model/json.js';
import { CONFLICT, conflictLine, fileCause, readText } from '../system/files.js';
import { tidy } from '../text/tidy.js';

async function readWording(file: string, path: Path | undefined): Promise<Json | undefined> {
  const text = readText(file);
  if (conflictLine(text)) throw new Error(CONFLICT);
  if (/\.json$/i.test(file)) return valueAt(JSON.parse(text) as Json, path ?? []);
  if (path === undefined && !/\.ya?ml$/i.test(file)) return text;
  const { parse } = await import('yaml');
  return valueAt(parse(text, { logLevel: 'error' }) as Json, path ?? []);
}

/** A variant written as `{ text, channel }` says only its text. */
function spokenPart(value: Json): Json {
  return isObject(value) && typeof value.text === 'string' ? value.text : value;
}

/** The texts of each wording that stands in the contract or in a file, and so needs no run. */
export async function writtenWording(spec: Spec): Promise<Record<string, string[]>> {
  const texts: Record<string, string[]> = {};
  for (const [id, { source }] of Object.entries(spec.wording)) {
    if ('text' in source) texts[id] = listOf(source.text).map(tidy);
    if (!('file' in source)) continue;
    const fail = (cause: string): never => {
      throw new CannotCheck(
        'wording-missing',
        `${spec.file}: wording "${id}" cannot be read from ${source.file}: ${cause}`,
      );
    };
    const found = await readWording(resolve(spec.dir, source.file), source.path).catch((error: NodeJS.ErrnoException) =>
      fail(
        error.code === 'ENOENT'
          ? 'there is no such file.'
          : fileCause(error)
              .split('\n')[0]!
              .replace(/[.:]?$/, '.'),
      ),
    );
    texts[id] = textsIn(listOf<Json>(found).map(spokenPart)).map(tidy);
    if (texts[id].length === 0)
      fail(source.path === undefined ? 'it holds no text.' : `there is no text at ${pathText(source.path)}.`);
  }
  return texts;
}
