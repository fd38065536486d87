import { meansNoQuestion } from '../../guess/speech.js';
import { unique } from '../../json/lists.js';
import type { Audit, CallReview } from '../../model/audit.js';
import type { Spec } from '../../model/contract.js';
import type { CheckError } from '../../model/report.js';
import { toCheckError } from '../../report/status.js';
import { count } from '../../text/messages.js';
import type { Fields } from './packages-fields.js';
import type { Tally } from './packages-tally.js';
import { questionFinder, questionKey } from './review-questions.js';
import type { SheetText } from './sheet-text.js';
import { readSheet, type Reviewed } from './sheet.js';

const SCIENTIFIC = /^\d([.,]\d+)?e\+\d+$/i;

interface Handoff {
  id: string;
  /** Absent if the id did not join. */
  filled?: number[];
  asked: Set<string>;
}

function damageTo(id: string, tally: Tally): string | undefined {
  if (tally.find(id).length > 1) return 'several packages have it, but for letter case or leading zeros';
  return SCIENTIFIC.test(id) ? 'a spreadsheet rounded it; format the column as text, and enter it again' : undefined;
}

/** Joins the sheets to the packages. A sheet that cannot be read is added to `errors`, and the others count. */
export function reviewOf(
  sheets: SheetText[],
  spec: Spec,
  fields: Fields,
  tally: Tally,
  audit: Audit,
  errors: CheckError[],
): CallReview | undefined {
  const find = questionFinder(spec);
  const known = {
    isId: (cell: string) => tally.find(cell).length > 0,
    isListed: (cell: string) => Boolean(find(cell)),
  };
  const rows = sheets.flatMap((sheet): Reviewed[] => {
    try {
      const read = readSheet(sheet, known);
      const lost = unique(read.flatMap(({ id }) => (tally.find(id).length === 1 ? [] : tally.keyOf(id))));
      if (lost.length > 0 || read.length === 0) {
        const cause = read.some(({ id }) => known.isId(id))
          ? `${sheet.file} has ${count(lost.length, 'id')} that joined no package, so the call review leaves out those calls. Correct the sheet, or add their packages.`
          : `No id in ${sheet.file} is that of a package. Check handoff.id in ${spec.file}, and that these are the packages of the reviewed calls.`;
        errors.push({ code: 'sheet-unjoined', message: cause });
      }
      return read;
    } catch (error) {
      errors.push(toCheckError(error));
      (audit.unread ??= { records: 0, files: 0 }).files++;
      return [];
    }
  });
  if (rows.length === 0) return undefined;

  const questionsIn = (cell: string): string[] => {
    if (find(cell)) return [cell];
    const parts = cell.split(/[\n;|]|(?<=\?)\s/).map((part) => part.trim());
    return (parts.some(find) ? parts : [cell]).filter((part) => find(part) ?? !meansNoQuestion(part));
  };
  const handoffs = new Map<string, Handoff>();
  const unlisted = new Map<string, CallReview['unlisted'][number]>();
  for (const { id, asked } of rows) {
    const key = tally.keyOf(id);
    const [filled, rival] = tally.find(id);
    const handoff = handoffs.get(key) ?? { id, filled: rival ? undefined : filled, asked: new Set() };
    handoffs.set(key, handoff);
    for (const text of asked.flatMap(questionsIn)) {
      const listed = find(text);
      if (listed) {
        handoff.asked.add(listed);
        continue;
      }
      const entry = unlisted.get(questionKey(text)) ?? { question: text.replace(/\s+/g, ' '), times: 0, handoffs: [] };
      unlisted.set(questionKey(text), entry);
      entry.times++;
      entry.handoffs.push(handoff.id);
    }
  }

  const joined = [...handoffs.values()].filter(({ filled }) => filled);
  const unjoined = [...handoffs.values()].flatMap(({ id, filled }) => (filled ? [] : [id]));
  const withRepeat = new Set<Handoff>();
  const questions: CallReview['questions'] = [];
  const unmeasured: CallReview['unmeasured'] = [];
  for (const [id, { ask, alwaysAsk }] of Object.entries(spec.questions)) {
    const asked = joined.filter((handoff) => handoff.asked.has(id)).length;
    const field = alwaysAsk ? undefined : fields.resolve(id);
    if (typeof field === 'string') {
      unmeasured.push({ id, ask, asked });
      continue;
    }
    const answered = joined.filter(({ filled }) => field && filled!.includes(field.index));
    const repeats = answered.filter((handoff) => handoff.asked.has(id));
    for (const handoff of repeats) withRepeat.add(handoff);
    questions.push({ id, ask, filled: answered.length, asked, repeated: repeats.length });
  }
  return {
    handoffs: joined.length,
    handoffsWithRepeat: withRepeat.size,
    questions,
    unmeasured,
    unlisted: [...unlisted.values()]
      .map((entry) => ({ ...entry, handoffs: unique(entry.handoffs) }))
      .sort((a, b) => b.times - a.times),
    unjoined,
    damaged: unjoined.flatMap((id) => {
      const cause = damageTo(id, tally);
      return cause ? [{ id, cause }] : [];
    }),
  };
}
