import type { Json } from '../../../model/json.js';
import type { Handlers } from '../../../run/python/services.js';
import { responsesOf } from '../project/index.js';
import { PROJECT, type Response } from '../project/types.js';
import { readYaml } from '../project/yaml.js';
import { variantFor } from './speech.js';

/** Answers a tool that reads a file of responses for itself. */
export function responseHandlers(): Handlers {
  const files = new Map<string, Response[]>();
  const responsesIn = (path: string): Response[] =>
    files.get(path) ?? files.set(path, responsesOf(readYaml(path, path), PROJECT)).get(path)!;
  return {
    responses({ path }) {
      const entries = responsesIn(path).map(({ name, variants }) => [
        name,
        variants.map(({ text, condition }) => ({ text, condition: condition?.text ?? null })),
      ]);
      return entries.length > 0 ? { value: Object.fromEntries(entries) } : { error: 'has no responses' };
    },
    variant({ path, name, values }) {
      const { variants } = responsesIn(path).findLast((response) => response.name === name)!;
      const read = (key: string): Json | undefined =>
        values[key] ?? values[`session.${key}`] ?? values[key.split('.').at(-1)!];
      return { value: variants.indexOf(variantFor(variants, read)!) };
    },
  };
}
