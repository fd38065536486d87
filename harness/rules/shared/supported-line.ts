import { listOf } from '../../json/lists.js';
import type { Evidence, PathEvidence } from '../../model/evidence.js';
import { phraseOf } from '../../text/words.js';
import { lacksAPart } from './promises.js';

/** A line that the evidence supports, and the questions that it vouches for. */
export interface SupportedLine {
  text: string;
  promises: string[];
}

const MOST_NAMED = 6;

function listed({ spec }: Evidence, ids: string[]): string {
  const names = ids.map((id) => listOf(spec.questions[id]!.spokenAs)[0] ?? `your ${phraseOf(id)}`);
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join('');
}

/** The questions that these paths answer at least once, and never lose, cut or leave in doubt. */
function surelyAnswered(evidence: Evidence, paths: readonly PathEvidence[]): string[] {
  return Object.keys(evidence.spec.questions).filter((id) => {
    const verdicts = paths.flatMap((path) => path.verdicts.filter((verdict) => verdict.id === id));
    const isSure = verdicts.every(
      (verdict) => !['lost', 'unknown'].includes(verdict.status) && !verdict.viaModel && !lacksAPart(evidence, verdict),
    );
    return isSure && verdicts.some(({ status }) => status === 'answered');
  });
}

/** For wording before the handoff, which must hold on every path. */
export function lineBefore(evidence: Evidence): SupportedLine {
  const promises = surelyAnswered(evidence, [...evidence.paths, ...(evidence.explored ?? [])]).slice(0, MOST_NAMED);
  const text =
    promises.length > 0
      ? `I'll pass on ${listed(evidence, promises)}. My colleague may ask for other details.`
      : "I'll put you through to a colleague, who will ask for your details.";
  return { text, promises };
}

/** For wording after one path's handoff. */
export function lineAfter(evidence: Evidence, path: PathEvidence): string {
  const answered = surelyAnswered(evidence, [path]);
  const open = path.verdicts.flatMap(({ id, status }) => (status === 'open' || status === 'lost' ? id : []));
  return [
    answered.length > 0 ? `They have ${listed(evidence, answered.slice(0, MOST_NAMED))}.` : "You're through.",
    open.length > 0 ? `They will ask for ${listed(evidence, open)}.` : 'They may ask for other details.',
  ].join(' ');
}
