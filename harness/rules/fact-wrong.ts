import type { Wrong } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { sentPlace, whereItWent } from './shared/effects.js';
import { describeOrigin, originPlace } from './shared/places.js';
import { quote } from './shared/promises.js';
import { about, questionsWhere } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';
import { explainUngiven } from './shared/ungiven.js';

const shown = (value: Scalar | null = null): string => (value === null ? 'nothing' : quote(String(value)));

function explain(wrong: Wrong): string {
  switch (wrong.kind) {
    case 'placeholder':
      return 'is filled, but stays the same when the fact changes';
    case 'earlier-value':
      return 'holds an earlier value of the fact, not the last';
    case 'correction':
      return 'keeps the first value when the step is repeated with a corrected one';
    case 'invented':
      return `holds ${wrong.value}, which was made up at random and saved as ${wrong.fact}`;
    case 'other-fact':
      return `follows ${wrong.fact} instead`;
    case 'withdrawn':
      return `still has a value after ${wrong.tool ?? 'a set step'} took it back`;
    case 'misread':
      return `has ${wrong.shown} for ${wrong.given}`;
    case 'hash':
      return 'holds a hash of the fact, which nobody can read';
    case 'malformed':
      return 'is JSON or XML that the value has broken';
    case 'unmapped':
      return `has ${shown(wrong.label)} for ${shown(wrong.member)}`;
    case 'shared-label':
      return `has ${shown(wrong.label)} for both ${shown(wrong.member)} and ${shown(wrong.other)}`;
    case 'other-name':
      return `has ${shown(wrong.label)} for ${shown(wrong.member)}, which reads as ${shown(wrong.other)}`;
    case 'other-label':
      return `has ${shown(wrong.label)} for ${shown(wrong.member)}, and the question's labels say ${shown(wrong.other)}`;
  }
}

function fixFor(wrong: Wrong, fact: string, field: string): string {
  if (wrong.kind === 'correction' && wrong.isUnsaved)
    return `Write the new value to ${fact}. If it may be written only once, have the tool's result say that the first one stands.`;
  if (wrong.kind === 'misread') return `Correct how ${fact} is converted for ${field}.`;
  if (wrong.kind === 'malformed') return 'Build it with JSON.stringify or an XML library, which escape each value.';
  if (wrong.kind === 'other-label') return `Correct the map that fills ${field}, or the labels.`;
  if ('member' in wrong)
    return `Give each value of ${fact} a label of its own. If the desk wants them as they are, say so in the question's labels.`;
  return `Fill ${field} from ${fact} as it stands at the handoff.`;
}

export const factWrong: Rule<'fact-wrong'> = {
  id: 'fact-wrong',
  severity: 'error',
  description: 'The desk is given a wrong answer.',
  needs: 'paths',
  check: (evidence) =>
    questionsWhere(evidence, (verdict) => verdict.wrong).map((sighting) => {
      const { verdict, question, path } = sighting;
      const field = verdict.wrong!.field || 'the package';
      const { fact } = question;
      const isUnsaved = verdict.wrong!.kind === 'correction' && verdict.wrong!.isUnsaved;
      const [cause, fix] = explainUngiven(sighting) ?? [];
      return {
        ...about(sighting),
        place: isUnsaved ? originPlace(evidence, fact, verdict.origin) : sentPlace(evidence, path),
        harm: `The ${recipient(evidence)} will be given a wrong answer to "${question.ask}", and the customer will have to correct it.`,
        details: [
          ...(verdict.origin ? [describeOrigin(evidence, fact, verdict.origin)] : []),
          ['field', `${field} ${explain(verdict.wrong!)}`],
          ['because', cause],
          ...whereItWent(sighting),
        ],
        fix: fix ? `${fix}.` : fixFor(verdict.wrong!, fact, field),
      };
    }),
};
