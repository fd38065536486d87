import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import type { Spec } from '../model/contract.js';
import type { Json } from '../model/json.js';
import type { Conversation } from '../model/log.js';
import type { CheckError } from '../model/report.js';
import { toCheckError } from '../report/status.js';
import { readText, shownPath } from '../value/files.js';
import { isObject } from '../value/json.js';
import type { Collector } from './collector.js';

/** Hands each conversation, other record and sheet of the inputs to the collectors. */
export async function feed(
  collectors: Collector[],
  paths: readonly string[],
  cwd: string,
  _spec: Spec,
  errors: CheckError[],
): Promise<void> {
  const named = paths.map((path) => resolve(cwd, path));
  for (const path of named.flatMap((at) =>
    statSync(at).isFile() ? at : globSync('**', { cwd: at, absolute: true }),
  )) {
    const file = shownPath(cwd, path);
    try {
      if (/\.[ct]sv$/i.test(path)) {
        for (const collector of collectors) collector.sheet?.(path, file);
        continue;
      }
      const texts = path.endsWith('.jsonl') ? readText(path).trim().split('\n') : [readText(path)];
      for (const record of texts.flatMap((text) => JSON.parse(text) as Json)) {
        if (isObject(record) && Array.isArray(record.events)) {
          const conversation = { ...record, file, format: 'neutral' } as unknown as Conversation;
          for (const collector of collectors) collector.conversation?.(conversation);
        } else for (const collector of collectors) collector.record?.(record, { file });
      }
    } catch (error) {
      errors.push(toCheckError(error));
    }
  }
}
