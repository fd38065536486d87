import { firstOfEach } from '../json/lists.js';
import type { Evidence, Variant } from '../model/evidence.js';
import type { ApprovalChanges } from '../model/review.js';
import { blocksOf, changesSinceApproval } from './shared/approval.js';
import { levelOf } from './shared/levels.js';
import { at, inContract } from './shared/places.js';
import { nearMissesOf, quote, variantsOf } from './shared/promises.js';
import type { Draft, Raised, Rule } from './shared/rule.js';

/** How many lines are shown with the conversation that hears them. */
const MOST_TOLD = 5;

function detailsOf(
  evidence: Evidence,
  id: string,
  { isNew, added, removed, terms }: ApprovalChanges,
): Draft['details'] {
  const listed = (value: string | string[]): string => String(value) || 'nothing';
  const variants = variantsOf(evidence, id).filter(({ text }) => added.includes(text));
  const shown = (text: string): [string, string] => [isNew ? 'new' : 'now', JSON.stringify(text)];
  const told = ({ line, story = [], unheardAt }: Variant, index: number): [string, string][] => [
    ...variants.filter((variant) => variant.line === line).map(({ text }) => shown(text)),
    ...(index < MOST_TOLD ? story : []).map((step, number): [string, string] => [number === 0 ? 'when' : '', step]),
    ...(unheardAt ? [['in no run', at(unheardAt)] as [string, string]] : []),
  ];
  return [
    ...removed.map((text): [string, string] => ['approved', JSON.stringify(text)]),
    ...added.filter((text) => !variants.some((variant) => variant.text === text)).map(shown),
    ...firstOfEach(variants, ({ line }) => line).flatMap(told),
    ['new', isNew && added.length === 0 ? 'it has no text yet' : undefined],
    ...nearMissesOf(evidence, id).map((words): [string, string] => [
      'near miss',
      `${quote(words)} may be heard as a promise of everything`,
    ]),
    ...terms.map((term): [string, string] => [
      term.of,
      term.of === 'questions'
        ? `added, changed or removed: ${term.ids.join(', ')}`
        : `was ${listed(term.was)}, is now ${listed(term.now)}`,
    ]),
  ];
}

function draftOf(evidence: Evidence, id: string, earlier: Raised[]): Draft | undefined {
  const { spec } = evidence;
  const [changes, blocks] = [changesSinceApproval(evidence, id), blocksOf(evidence, id, earlier)];
  const about = { wording: id, place: inContract(evidence, `wording.${id}`) };
  if (changes) {
    return {
      ...about,
      harm: `The customer would hear wording "${id}" in a form that nobody has approved.`,
      details: detailsOf(evidence, id, changes),
      fix: `${blocks.length > 0 ? 'Mend what blocks it' : 'Read it'}, then run \`deskcheck approve ${spec.id}\` and commit the approval.`,
    };
  }
  // A block that is an error already says so.
  if (blocks.length === 0 || blocks.some((block) => levelOf(spec, block) === 'error')) return undefined;
  return {
    ...about,
    harm: `The customer would hear wording "${id}", which was approved on evidence that no longer holds.`,
    details: blocks.map(({ rule, harm }) => [rule.id, harm]),
    fix: 'Mend what blocks it, or narrow the wording and have it approved again.',
  };
}

export const wordingUnapproved: Rule<'wording-unapproved'> = {
  id: 'wording-unapproved',
  severity: 'error',
  description: 'The customer hears words that nobody approved.',
  needs: 'runs',
  check: (evidence, earlier) =>
    Object.keys(evidence.spec.wording).flatMap((id) => draftOf(evidence, id, earlier) ?? []),
};
