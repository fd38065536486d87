import { leavesOf } from '../../json/values.js';
import { createRedactor } from '../../match/redact.js';
import type { Spec } from '../../model/contract.js';
import type { Json, Scalar } from '../../model/json.js';
import type { Conversation } from '../../model/log.js';
import { argumentName, coveredBy, parseArgument } from '../../notation/fact-name.js';
import { resultName } from '../../notation/results.js';
import { parsedResult } from './tool-result.js';

/** The text with which the key of a secret must start. It is empty if the key could be any. */
function stemOf(secret: string): string {
  return /[^.(]*$/.exec(secret)![0].split(/[*)]/)[0]!;
}

/** A quick test, which only rules out, of whether a text has the name of a secret. */
function nameTest({ secrets }: Spec): (text: string) => boolean {
  const stems = secrets.map(stemOf);
  return (text) => stems.some((stem) => text.includes(stem));
}

/** The same for a key and its value, which may have such a key inside it. */
export function secretTest(spec: Spec): (key: string, value: Json) => boolean {
  const mayName = nameTest(spec);
  return (key, value) => spec.secrets.length > 0 && (typeof value !== 'string' || mayName(key) || mayName(value));
}

/**
 * The values of the declared secrets, as far as a log shows them. A log seldom says which key a value was kept under,
 * so any field with a secret's name is taken for it, at any depth.
 */
export function secretsIn({ events, memory = [] }: Conversation, spec: Spec): Scalar[] {
  const { secrets } = spec;
  if (secrets.length === 0) return [];
  const names = secrets.map((secret) => parseArgument(secret)?.argument.replace(/^\*$/, secret) ?? secret);
  const [mayName, mayBeSecret] = [nameTest(spec), secretTest(spec)];
  const found: Scalar[] = [];
  const search = (value: Json | undefined, under: string, tool?: string): void => {
    if (value === undefined || !mayBeSecret(under, value)) return;
    for (const { path, value: leaf } of leavesOf(parsedResult(value), [under])) {
      const isArgument = tool !== undefined && coveredBy(secrets, argumentName(tool, path.slice(1)));
      const parts = mayName(path.join('.')) ? path.join('.').split('.') : [];
      if (isArgument || parts.some((_, at) => coveredBy(names, parts.slice(at).join('.')))) found.push(leaf);
    }
  };
  for (const { key, value } of memory) search(value, key);
  for (const event of events) {
    if (event.kind !== 'result') continue;
    search(event.args, 'arguments', event.tool);
    search(event.result, resultName(event.tool));
  }
  return found;
}

/** Hides a conversation's secrets in the text that a report takes from it. */
export function maskerFor(conversation: Conversation, spec: Spec): (text: string) => string {
  return createRedactor(secretsIn(conversation, spec)).text;
}
