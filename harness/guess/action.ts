// Whether a tool makes a record, and which parts of its result could be that record's reference.
import { leavesOf, unwrap } from '../json/values.js';
import type { Receipt } from '../model/contract.js';
import type { Json } from '../model/json.js';
import { phraseOf, wordsOf } from '../text/words.js';
import { isCredential } from './credential.js';
import { namesAnId, namesAReference } from './keys.js';
import { isLabelled, mayBeACode, outcomeOf, referenceIn } from './receipt.js';

const MAKES =
  /(^|\b(and|or) )(create|submit|file|book|open|raise|place|schedule|register|reserve|lodge|report|request|issue|refund|make)\b/;
const LOOKS_UP =
  /^(get|find|fetch|list|load|search|look ?up|read|query|check(?! (in|out)\b)|retrieve|show|view|track|verify|validate|identify)\b|\b(look ?up|search|status|details|info|history)$/;
/** The id of a record that was there before, or of the request itself. */
const OF_ANOTHER = /\b(previous|existing|original|parent|related|trace|correlation|idempotency)\b/;

/** What a tool's name says that it does, if it says. */
export function purposeOf(tool: string): 'makes' | 'looks-up' | undefined {
  // A tool may be named with its skill or its server.
  const name = phraseOf(tool.split(/[./]|__/).at(-1)!);
  if (LOOKS_UP.test(name) && !/\b(and|or) (create|book|open|file|raise)\b/.test(name)) return 'looks-up';
  return MAKES.test(name) ? 'makes' : undefined;
}

export interface Issued {
  receipt: Receipt;
  reference: string;
  /** Its field or its sentence calls it a reference. Otherwise it is only the record's id, which may be the agent's own. */
  isNamed: boolean;
}

/** `id`, or `claim_id` of `submit_claim`, and not its `customer_id`. */
function isOwnId(tool: string, path: string[]): boolean {
  const owners = wordsOf(path.slice(-2).join(' ')).slice(0, -1);
  const isOfTool = (word: string): boolean => wordsOf(tool).some((own) => word.startsWith(own));
  return /\b(id|number)$/.test(phraseOf(path.join(' '))) && (owners.length === 0 || isOfTool(owners.at(-1)!));
}

/** The references that a successful result may issue, the likeliest first. Each comes with the receipt that reads it. */
export function referencesIn(tool: string, result: Json): Issued[] {
  const opened = unwrap(result);
  const found = leavesOf(opened).flatMap(({ path, value }): Issued[] => {
    const text = String(value).trim();
    if (!/\d/.test(text) || path.some((part) => /^\d+$/.test(part))) return [];
    const name = phraseOf(path.join(' '));
    const last = name.split(' ').at(-1)!;
    const isNamed = namesAReference(last) || (namesAnId(last) && namesAReference(name));
    const isId = isNamed || isOwnId(tool, path);
    if ((!isId && !text.includes(' ')) || OF_ANOTHER.test(name) || isCredential(path.at(-1) ?? '')) return [];
    const receipt = { tool, reference: path.length > 0 ? path.join('.') : [] };
    const reference = referenceIn(receipt, opened);
    if (reference === undefined || !mayBeACode(reference)) return [];
    const isInSentence = text !== reference;
    const isReference = isInSentence ? isNamed || isLabelled(text, text.indexOf(reference)) : isId;
    const isIssued = isReference && outcomeOf(receipt, opened) === 'success';
    return isIssued ? [{ receipt, reference, isNamed: isNamed || isInSentence }] : [];
  });
  return found.sort((a, b) => Number(b.isNamed) - Number(a.isNamed));
}
