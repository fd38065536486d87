import { unique } from '../../json/lists.js';
import { pathText } from '../../json/path.js';
import { isObject, same } from '../../json/values.js';
import type { Evidence } from '../../model/evidence.js';
import type { Json } from '../../model/json.js';
import type { Approval } from '../../model/stored.js';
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
export function approvalOf({ spec, wording }: Evidence): Approval {
  return {
    version: 1,
    wording: sorted(
      Object.entries(spec.wording).map(([id, { spoken, promises }]) => [
        id,
        {
          spoken,
          promises: typeof promises === 'object' ? promises.toSorted() : promises,
          texts: (wording[id] ?? []).toSorted(),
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

/** How a wording differs from its approval, as labelled lines. Empty if it is approved. */
export function changesSinceApproval(evidence: Evidence, id: string): [string, string][] {
  const now = approvalOf(evidence);
  const wanted = now.wording[id]!;
  const { wording, questions = {} } = evidence.approval ?? {};
  const approved = wording && Object.hasOwn(wording, id) ? wording[id] : undefined;
  const lines = (label: string, texts: string[], others: string[]): [string, string][] =>
    texts.filter((text) => !others.includes(text)).map((text) => [label, JSON.stringify(text)]);
  if (!approved) return wanted.texts.length > 0 ? lines('new', wanted.texts, []) : [['new', 'it has no text yet']];
  const changes = [...lines('approved', approved.texts, wanted.texts), ...lines('now', wanted.texts, approved.texts)];
  if (approved.spoken !== wanted.spoken) changes.push(['spoken', `was ${approved.spoken}, is now ${wanted.spoken}`]);
  if (!same(approved.promises, wanted.promises)) {
    changes.push(['promises', `was ${approved.promises ?? 'nothing'}, is now ${wanted.promises ?? 'nothing'}`]);
  }
  const ids = unique([...Object.keys(questions), ...Object.keys(now.questions)]);
  const changed = ids.filter((question) => !same(fieldsOf(questions[question]), fieldsOf(now.questions[question])));
  return changed.length > 0 ? [...changes, ['questions', `added, changed or removed: ${changed.join(', ')}`]] : changes;
}
