import { unique } from '../../json/lists.js';
import { pathText } from '../../json/path.js';
import { isObject, ownValue, same } from '../../json/values.js';
import type { Evidence } from '../../model/evidence.js';
import type { Json } from '../../model/json.js';
import type { ApprovalChanges } from '../../model/review.js';
import type { Approval } from '../../model/stored.js';
import { variantsOf } from './promises.js';
import type { Raised } from './rule.js';

/** Those of the findings that leave a wording unsupported. */
export function blocksOf(evidence: Evidence, id: string, raised: Raised[]): Raised[] {
  return raised.filter((draft) => draft.rule.blocks?.(draft, id, evidence));
}

function sorted<T>(entries: [string, T][]): Record<string, T> {
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A question's fields in one order, since a formatter may sort the stored ones. */
function fieldsOf(question: Json | undefined): Record<string, unknown> {
  return sorted(Object.entries(question ?? {}).map(([name, part]) => [name, isObject(part) ? fieldsOf(part) : part]));
}

/** What approving the contract now would record. Order is no part of it. */
export function approvalOf(evidence: Evidence): Approval {
  const { spec, wording } = evidence;
  return {
    version: 1,
    wording: sorted(
      Object.entries(spec.wording).map(([id, { spoken, promises }]) => [
        id,
        {
          spoken,
          promises: typeof promises === 'object' ? promises.toSorted() : promises,
          texts: (wording[id] ?? []).toSorted(),
          ...(variantsOf(evidence, id).length > 0 && {
            variants: variantsOf(evidence, id)
              .map(({ text }) => text)
              .sort(),
          }),
        },
      ]),
    ),
    questions: sorted(
      Object.entries(spec.questions).map(
        ([id, { ask, fact, field, emptyValues, spokenAs, alwaysAsk, when, labels }]) => [
          id,
          {
            ask,
            fact,
            field: field && pathText(field),
            emptyValues,
            spokenAs,
            alwaysAsk: alwaysAsk || undefined,
            when,
            labels,
          } as unknown as Json,
        ],
      ),
    ),
  };
}

/** How a wording differs from its approval. `undefined` if it is approved. */
export function changesSinceApproval(evidence: Evidence, id: string): ApprovalChanges | undefined {
  const now = approvalOf(evidence);
  const wanted = now.wording[id]!;
  const approved = ownValue(evidence.approval?.wording, id);
  const lacking = (texts: string[] = [], others: string[] = []): string[] =>
    texts.filter((text) => !others.includes(text));
  const added = [...lacking(wanted.texts, approved?.texts), ...lacking(wanted.variants, approved?.variants)];
  if (!approved) return { isNew: true, added, removed: [], terms: [] };
  const removed = [...lacking(approved.texts, wanted.texts), ...lacking(approved.variants, wanted.variants)];
  const { questions } = evidence.approval!;
  const ids = unique([...Object.keys(questions), ...Object.keys(now.questions)]);
  const changed = ids.filter((question) => !same(fieldsOf(questions[question]), fieldsOf(now.questions[question])));
  const terms: ApprovalChanges['terms'] = [];
  if (approved.spoken !== wanted.spoken) terms.push({ of: 'spoken', was: approved.spoken, now: wanted.spoken });
  if (!same(approved.promises, wanted.promises))
    terms.push({ of: 'promises', was: approved.promises ?? [], now: wanted.promises ?? [] });
  if (changed.length > 0) terms.push({ of: 'questions', ids: changed });
  return added.length + removed.length + terms.length > 0 ? { isNew: false, added, removed, terms } : undefined;
}
