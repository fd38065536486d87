import { idsReplied, isWrite, asideOf, mayBeForADesk } from '../guess/effect.js';
import { namesAnId } from '../guess/keys.js';
import { isObject } from '../json/values.js';
import { shows } from '../match/shows.js';
import type { Effect } from '../model/effect.js';
import type { Verdict } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { contentOf, idsInPath, isAtOutlet, methodOf, resourceOf } from '../notation/effects.js';
import type { Subject } from './alter.js';
import type { Outcome } from './outcome.js';
import { partsOf } from './outputs.js';
import type { Replayer } from './replayer.js';
import { sendingOf } from './sending.js';

/** A shorter key is in a package by chance, unless its field is named as an id is. */
const DISTINCTIVE = 4;

function writesShowing({ trace }: Outcome, value: Scalar): Effect[] {
  return trace.ledger.filter(
    (effect) => isWrite(effect) && !asideOf(effect) && [...partsOf(effect).values()].some((text) => shows(text, value)),
  );
}

/** The key of the record that an effect wrote: what the reply calls it, or what its address or payload does. */
function keysOf(effect: Effect): string[] {
  const [first] = [contentOf(effect)].flat();
  const given = isObject(first) ? first.id : effect.kind === 'call' ? first : undefined;
  const own = typeof given === 'string' || typeof given === 'number' ? [String(given)] : [];
  return [...idsReplied(effect), ...idsInPath(effect).slice(-1), ...own];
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
  const sources = [subject, ...subjects.filter((other) => other.fact.tool && other.version.value === value)];
  for (const source of sources) {
    for (const to of replayer.candidates(source)) {
      const replay = await replayer.alter(source, to);
      const moved = replay ? writesShowing(replay, to) : [];
      const following = writes.filter(({ entry, step }) =>
        moved.some((other) => other.entry === entry && other.step === step),
      );
      const linked = following.find((effect) => isLinked(base, effect, value));
      const effect = linked ?? following.at(-1);
      if (!effect) continue;
      const { ledger } = base.trace;
      const replacing = isAtOutlet(effect)
        ? ledger
            .slice(ledger.indexOf(effect) + 1)
            .find((other) => other.replaces && isAtOutlet(other) && other.kind === effect.kind)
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
