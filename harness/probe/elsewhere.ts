import { idsReplied, isWrite, asideOf, mayBeForADesk } from '../guess/effect.js';
import { namesAnId } from '../guess/keys.js';
import { standsForNothing } from '../guess/values.js';
import { isEmpty, isObject, leavesOf, unwrap } from '../json/values.js';
import { shows } from '../match/shows.js';
import type { Effect } from '../model/effect.js';
import type { Verdict } from '../model/evidence.js';
import type { Json, JsonObject, Scalar } from '../model/json.js';
import { contentOf, idsInPath, isAtOutlet, methodOf, resourceOf, targetName } from '../notation/effects.js';
import { isSameName, phraseOf, wordsOf } from '../text/words.js';
import type { Subject } from './alter.js';
import type { Outcome } from './outcome.js';
import { hasValue } from './outputs.js';
import type { Replayer } from './replayer.js';
import { sendingOf } from './sending.js';

/** A shorter key is in a package by chance, unless its field is named as an id is. */
const DISTINCTIVE = 4;

function writesShowing({ trace }: Outcome, value: Scalar): Effect[] {
  return trace.ledger.filter((effect) => isWrite(effect) && !asideOf(effect) && hasValue(effect, value));
}

/** The key of the record that an effect wrote: what the reply calls it, or what its address or payload does. */
function keysOf(effect: Effect): string[] {
  const [first] = [contentOf(effect)].flat();
  const given = isObject(first) ? first.id : effect.kind === 'call' ? first : undefined;
  const own = typeof given === 'string' || typeof given === 'number' ? [String(given)] : [];
  // An id that the reply only gives back, such as the conversation's, is not the record's own.
  const made = idsReplied(effect).filter((id) => !leavesOf(effect.payload).some(({ value }) => String(value) === id));
  return [...made, ...idsInPath(effect).slice(-1), ...own];
}

/** Whether the package has a place of its own for a fact: a field of that name, or a field or a label for it that is blank. */
function hasPlaceFor(value: Json, name: string): boolean {
  const isIn = (part: string, whole: string): boolean => ` ${phraseOf(whole)} `.includes(` ${phraseOf(part)} `);
  const isBlankFor = (label: string, text: Json): boolean =>
    (isEmpty(text) || (typeof text === 'string' && standsForNothing(text))) && (isIn(name, label) || isIn(label, name));
  const open = unwrap(value);
  if (typeof open === 'string')
    return [...open.matchAll(/([^:,.\n]+): *([^:,.\n]*)/g)].some(([, label, text]) => isBlankFor(label!, text!));
  return Object.entries(Object(open) as JsonObject).some(
    ([key, part]) => isSameName(key, name) || isBlankFor(key, part) || hasPlaceFor(part, name),
  );
}

/** The same for a row. The desk has no reason to open another record for a column that its own has. */
function isRowLinked(
  { base: { fields, trace }, context }: Replayer,
  effect: Effect,
  { fact, version: { value } }: Subject,
): boolean {
  const { key, links } = effect.row!;
  const last = trace.ledger.findLast((other) => other.target === effect.target && other.row?.key === key)!;
  const { action, whole } = last.row!;
  const columns = Object.keys(whole).filter((column) =>
    leavesOf(whole[column]).some((leaf) => shows(leaf.value, value)),
  );
  const asking = Object.entries(context.spec.questions).flatMap(([id, asked]) => (asked.fact === fact.name ? id : []));
  const names = [fact.path.at(-1)!, ...columns, ...asking];
  if (
    action === 'delete' ||
    columns.length === 0 ||
    isAtOutlet(effect) ||
    names.some((name) => hasPlaceFor(trace.delivery!.package, name))
  )
    return false;
  return links.some((column) => {
    const id = String(whole[column]);
    const [owner = ''] = wordsOf(/^_?id$/.test(column) ? targetName(effect).replace(/(ie)?s$/, '') : column);
    const holds = ([field, text]: [string, Scalar]): boolean =>
      id.length >= DISTINCTIVE ? shows(text, id, true) : String(text) === id && phraseOf(field).includes(owner);
    return !shows(id, value) && [...fields].some(holds);
  });
}

/** Whether the package holds the key of the record that an effect wrote a value to, and the record still has the value. */
function isLinked({ fields, trace: { ledger } }: Outcome, effect: Effect, value: Scalar): boolean {
  const later = ledger.slice(ledger.indexOf(effect) + 1).filter(({ target }) => target === effect.target);
  const isReplaced = later.some((other) => methodOf(other) === 'PUT' || other.reply?.remembers === 'replace');
  // A stub that does not remember answers a later read in the same way whatever was written.
  const isReadBack = ledger
    .slice(ledger.indexOf(effect))
    .some((other) => methodOf(other) === 'GET' && !other.reply!.remembers && resourceOf(other) === resourceOf(effect));
  if (isReadBack || isAtOutlet(effect) || effect.refused || isReplaced || !mayBeForADesk(effect)) return false;
  return keysOf(effect).some(
    (key) =>
      !shows(key, value) &&
      [...fields].some(([field, text]) =>
        key.length >= DISTINCTIVE ? shows(text, key, true) : String(text) === key && namesAnId(field),
      ),
  );
}

/** Where a value that the package lacks did go: the last write that shows it, and shows another when it is altered. */
export async function wentTo(replayer: Replayer, subject: Subject): Promise<Verdict['went']> {
  const { base, context, subjects } = replayer;
  const { value } = subject.version;
  const writes = typeof value === 'boolean' ? [] : writesShowing(base, value);
  if (writes.length === 0) return undefined;
  // A tool often sends its argument, and not the key that it saves it to.
  const equal = subjects.filter((other) => other.fact.tool && other.version.value === value);
  // What the model gives the transfer afresh says nothing of where an earlier fact went.
  const isAfresh = ({ version }: Subject): boolean =>
    version.steps[0] === base.trace.handoffStep && subject.version.steps[0]! < version.steps[0]!;
  const sources = [subject, ...equal.filter((other) => !isAfresh(other))];
  for (const source of sources) {
    for (const to of replayer.candidates(source)) {
      const replay = await replayer.alter(source, to);
      const moved = replay ? writesShowing(replay, to) : [];
      const following = writes.filter(({ entry, step }) =>
        moved.some((other) => other.entry === entry && other.step === step),
      );
      const linked = following.find((effect) =>
        effect.row ? isRowLinked(replayer, effect, subject) : isLinked(base, effect, value),
      );
      const effect = linked ?? following.at(-1);
      if (!effect) continue;
      const { ledger } = base.trace;
      const replacing = isAtOutlet(effect)
        ? ledger
            .slice(ledger.indexOf(effect) + 1)
            .find((other) =>
              effect.row
                ? other.target === effect.target &&
                  other.row?.key === effect.row.key &&
                  !leavesOf(other.row.whole).some((leaf) => shows(leaf.value, value))
                : other.replaces && isAtOutlet(other) && other.kind === effect.kind,
            )
        : undefined;
      return {
        ...sendingOf(context.spec, base, effect),
        fate: linked ? 'linked' : effect.refused ? 'refused' : isAtOutlet(effect) ? 'outlet' : 'saved',
        replacedBy: replacing && sendingOf(context.spec, base, replacing),
      };
    }
  }
  return undefined;
}
