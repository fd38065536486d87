import type { Spec } from '../model/contract.js';
import type { Scalar } from '../model/json.js';
import type { Conversation } from '../model/log.js';
import { argumentName, coveredBy } from '../value/fact-name.js';
import { leavesOf } from '../value/json.js';
import { createRedactor } from '../value/redact.js';
import { resultName } from '../value/results.js';
import { parsedResult } from './tool-result.js';

/** The values of the declared secrets, as far as a log shows them. */
function secretsIn({ events, memory = [] }: Conversation, secrets: readonly string[]): Scalar[] {
  // A log seldom says which key a value was kept under, so any field with that key's name is taken for it.
  const isKey = (path: string[]): boolean => path.some((_, at) => coveredBy(secrets, path.slice(at).join('.')));
  const leaves = memory.flatMap((part) => leavesOf(part)).filter(({ path }) => isKey(path));
  for (const event of events) {
    if (event.kind !== 'result') continue;
    const { tool, args = null, result } = event;
    for (const leaf of leavesOf(parsedResult(args)))
      if (coveredBy(secrets, argumentName(tool, leaf.path)) || isKey(leaf.path)) leaves.push(leaf);
    for (const leaf of leavesOf(parsedResult(result))) if (isKey([resultName(tool), ...leaf.path])) leaves.push(leaf);
  }
  return leaves.map(({ value }) => value);
}

/** Hides a conversation's secrets in the text that a report takes from it. */
export function maskerFor(conversation: Conversation, { secrets }: Spec): (text: string) => string {
  const values = secrets.length > 0 ? secretsIn(conversation, secrets) : [];
  const bare = (text: Scalar): string => String(text).replace(/\W/g, '').toLowerCase();
  // Building a redactor is slow, and a short name that does not hold a secret as it is written needs none.
  const isPlain = (text: string): boolean =>
    /^[\w-]{1,40}$/.test(text) && !values.some((value) => bare(text).includes(bare(value)));
  return (text) => (isPlain(text) ? text : createRedactor(values).text(text));
}
