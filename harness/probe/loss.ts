import { overlaps, valueAt } from '../json/path.js';
import { textsIn } from '../json/values.js';
import { shows } from '../match/shows.js';
import type { Stop, Wrong } from '../model/evidence.js';
import { toolReturning } from '../notation/results.js';
import type { Subject } from './alter.js';
import { arrives, follow } from './follow.js';
import type { Replayer } from './replayer.js';
import { fieldsShowing } from './showing.js';

/** The top-level keys that were read from the handoff until the package was sent. */
export function handoffReads({ base: { trace } }: Replayer): string[] {
  const steps = trace.steps.slice(trace.handoffStep, (trace.delivery?.step ?? trace.handoffStep!) + 1);
  return [...new Set(steps.flatMap((step) => step.reads))];
}

function isWithheld(replayer: Replayer, name: string): boolean {
  const { withheld } = replayer.context.spec.handoff;
  const names =
    withheld === undefined
      ? [...replayer.base.fields].flatMap(([field, value]) => (/withheld/i.test(field) ? [String(value)] : []))
      : textsIn(valueAt(replayer.base.trace.delivery?.package, withheld));
  return names.some((entry) => overlaps(entry, name));
}

/** Where a value that does not arrive stopped. */
export async function traceStop(replayer: Replayer, subject: Subject, scope: string): Promise<Stop> {
  const { fact, version } = subject;
  const anywhere = await follow(replayer, subject);
  if (scope !== '' && arrives(anywhere)) return { kind: 'other-field', fields: anywhere.fields };
  const isReturned = toolReturning(fact.name) !== undefined;
  const saved =
    fact.tool || isReturned
      ? replayer.subjects.find(
          (other) =>
            !other.fact.tool &&
            !toolReturning(other.fact.name) &&
            other.version.value === version.value &&
            version.steps.includes(other.version.steps[0]!),
        )
      : subject;
  if (saved && isWithheld(replayer, saved.fact.name)) return { kind: 'withheld' };
  if (anywhere.extent === 'influence') return { kind: 'influence', fields: anywhere.fields };
  const summary = replayer.freeText.find((text) => text.fact !== fact && shows(text.version.value, version.value));
  const fields = summary ? fieldsShowing(replayer.base.fields, summary.version.value) : [];
  const again = replayer.freeText.find((text) => text.fact !== fact && text.version.value === version.value);
  if (fields.length > 0) return { kind: 'free-text', fields, again: again?.fact.name };
  if (!saved) return { kind: isReturned ? 'never-read' : 'argument-dropped' };
  return { kind: handoffReads(replayer).includes(saved.fact.path[0]!) ? 'dropped' : 'never-read' };
}

/** The field that holds a value which the fact had before the customer changed it. */
export async function earlierValueIn(
  replayer: Replayer,
  { fact, version }: Subject,
  scope: string,
): Promise<Wrong | undefined> {
  for (const earlier of fact.versions.slice(0, fact.versions.indexOf(version))) {
    const flow = await follow(replayer, { fact, version: earlier }, scope);
    if (flow.extent === 'whole') return { kind: 'earlier-value', field: flow.fields[0]! };
  }
  return undefined;
}

/** The other fact that a named field really carries. */
export async function otherFactIn(replayer: Replayer, field: string): Promise<Subject | undefined> {
  const shown = replayer.subjects.filter(
    ({ version }) => fieldsShowing(replayer.base.fields, version.value, field).length > 0,
  );
  const freeText = replayer.freeText.map(({ fact }) => fact);
  const rank = ({ fact }: Subject): number => (freeText.includes(fact) ? 0 : fact.tool ? 2 : 1);
  for (const other of shown.sort((a, b) => rank(a) - rank(b))) {
    if ((await follow(replayer, other, field)).extent === 'whole') return other;
  }
  return undefined;
}
