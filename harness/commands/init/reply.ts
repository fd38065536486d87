import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { schemaValues } from '../../explore/schema-values.js';
import { isSuccessFlag } from '../../guess/outcome.js';
import { withValue } from '../../json/path.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { Failure } from '../../model/run.js';
import { readText } from '../../system/files.js';
import { wordsOf } from '../../text/words.js';

function valueFor(path: string[], args: JsonObject): Json {
  const name = path.at(-1)!;
  // A tool often checks the reply against what the customer gave.
  const given = Object.entries(args).find(([argument]) => wordsOf(argument).join() === wordsOf(name).join());
  if (given) return given[1];
  if (isSuccessFlag(name)) return true;
  return schemaValues({ type: 'string' }, name)[0] ?? name;
}

/** A reply with the field that a Python tool has just failed to find, and what the same line takes from that field. */
export function withMissingKey(reply: Json, key: string, at: Failure['at'], args: JsonObject, root: string): Json {
  const file = at && resolve(root, at.file);
  const line = (file && existsSync(file) && readText(file).split('\n')[at.line - 1]) || '';
  const chains = (line.match(/(\[(["'])[\w-]+\2\])+/g) ?? []).map((chain): string[] => chain.match(/[\w-]+/g)!);
  const path = chains.find((chain) => chain.includes(key)) ?? [key];
  return withValue(reply, path, valueFor(path, args));
}
