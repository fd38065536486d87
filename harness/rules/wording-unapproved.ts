import type { Evidence } from '../model/evidence.js';
import { blocksOf, changesSinceApproval } from './shared/approval.js';
import { levelOf } from './shared/levels.js';
import { inContract } from './shared/places.js';
import type { Draft, Raised, Rule } from './shared/rule.js';

function draftOf(evidence: Evidence, id: string, earlier: Raised[]): Draft | undefined {
  const { spec } = evidence;
  const [changes, blocks] = [changesSinceApproval(evidence, id), blocksOf(evidence, id, earlier)];
  const about = { wording: id, place: inContract(evidence, `wording.${id}`) };
  if (changes.length > 0) {
    return {
      ...about,
      harm: `The customer would hear wording "${id}" in a form that nobody has approved.`,
      details: changes,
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
