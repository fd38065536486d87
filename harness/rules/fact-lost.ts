import { frameworkOf } from '../frameworks/index.js';
import { firstOfEach, unique } from '../json/lists.js';
import type { Evidence, Stop } from '../model/evidence.js';
import { parseArgument } from '../notation/fact-name.js';
import { sentPlace, whereItWent } from './shared/effects.js';
import { at, columns, describeOrigin, fieldNames, originPlace, scannedTool, toolPlace } from './shared/places.js';
import { about, questionsWhere, type Sighting } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Draft, Rule } from './shared/rule.js';
import { variationsOf } from './shared/variations.js';
import { deadReads } from './shared/writers.js';
import { explainUngiven } from './shared/ungiven.js';

function explain(
  evidence: Evidence,
  stop: Stop,
  { path, question: { fact, field }, verdict: { went } }: Sighting,
): [cause: string, fix: string] {
  const { tool } = path.handoff!;
  switch (stop.kind) {
    case 'never-read':
      return [`${tool} never reads it`, `Read ${fact} in ${tool}, and send it`];
    case 'withheld':
      return [`${tool} withholds it`, `Let ${fact} into the package`];
    case 'dropped':
      return [`${tool} reads it and drops it`, `Put ${fact} in the package`];
    case 'argument-dropped':
      if (went?.fate === 'saved')
        return [
          `${tool} does not collect it from where it is saved`,
          `Copy ${fact} from '${went.to}' into the package`,
        ];
      return [
        'the tool takes the argument, and neither saves nor sends it',
        parseArgument(fact)?.tool === tool ? `Put ${fact} in the package` : `Save ${fact}, and send it from ${tool}`,
      ];
    case 'other-field':
      return [
        `it arrives in ${fieldNames(stop.fields)}, not in ${[field].flat().join('.')}`,
        `Fill the field that the ${recipient(evidence)} reads or correct the question's field`,
      ];
    case 'influence':
      return [
        `it changes ${fieldNames(stop.fields)}, but no field shows it`,
        `Send ${fact} itself or name the field that stands for it in the question's field`,
      ];
    case 'free-text':
      if (stop.again)
        return [
          `${fieldNames(stop.fields)} has it only because the model gave it again, as ${stop.again}`,
          `If the model may be relied on for that, make ${stop.again} the question's fact. If not, send ${fact} from code`,
        ];
      return [
        `${fieldNames(stop.fields)} mentions it only because the journey's free text does`,
        `Send ${fact} from code`,
      ];
  }
}

function lineToAdd({ verdict: { id, needs } }: Sighting): string[] {
  if (!needs) return [];
  const [key, value] = [
    /^\w+$/.test(needs.fact) ? needs.fact : `'${needs.fact}'`,
    typeof needs.value === 'string' ? `'${needs.value}'` : needs.value,
  ];
  return [`If it is needed only then, add to questions.${id}: when: { ${key}: ${value} }.`];
}

/** The losses on a generated path that another answer decides. They are often meant, as with an address on a refund. */
function conditional(evidence: Evidence): Draft[] {
  return questionsWhere(evidence, ({ status, needs }) => status === 'not-applicable' && needs).map((sighting) => {
    const { question, verdict } = sighting;
    return {
      ...about(sighting),
      place: sentPlace(evidence, sighting.path),
      uncertain: true,
      harm: `The ${recipient(evidence)} gets the answer to "${question.ask}" when ${verdict.needs!.fact} is ${verdict.needs!.value}, and not here, so it may ask again.`,
      fix: [`Send ${question.fact} here too.`, ...lineToAdd(sighting)].join(' '),
    };
  });
}

function onVariations(evidence: Evidence): Draft[] {
  const { questions } = evidence.spec;
  return [
    ...variationsOf(evidence, 'pushed-out').map(({ about: seen, question }) => ({
      ...{ ...seen, question, fact: questions[question]!.fact },
      harm: `After a long conversation, the ${recipient(evidence)} will ask "${questions[question]!.ask}", which the customer answered early on.`,
      fix: `Send ${questions[question]!.fact} in a field of its own, and not only in the part of the transcript that is kept.`,
    })),
    ...variationsOf(evidence, 'unsendable').map(({ about: seen, fact, isThrown }) => ({
      ...{ ...seen, fact, uncertain: !isThrown },
      harm: `The transfer fails if ${fact} has a quote, an accent or a line break in it, so that customer reaches nobody.`,
      fix: 'Encode the text for the place that it goes, such as a header, a URL or JSON.',
    })),
  ];
}

export const factLost: Rule<'fact-lost'> = {
  id: 'fact-lost',
  severity: 'error',
  description: 'The desk asks something that the customer already answered.',
  needs: 'paths',
  check(evidence) {
    const wrong = questionsWhere(evidence, (verdict) => verdict.wrong).map(({ verdict }) => verdict.id);
    const lost = questionsWhere(evidence, ({ stop, id }) => stop && !wrong.includes(id)).map((sighting): Draft => {
      const { verdict, question, path } = sighting;
      const { tool } = path.handoff!;
      const [cause, fix] =
        explainUngiven(sighting) ??
        frameworkOf(evidence.spec).explainLoss?.(evidence, sighting) ??
        explain(evidence, verdict.stop!, sighting);
      const scanned = scannedTool(evidence, tool);
      // The line that sends is often in a client that every tool shares, and it is the transfer that must read the fact.
      const isUnread = scanned && verdict.stop!.kind === 'never-read' && !path.routes?.length;
      const stopped = isUnread ? toolPlace(evidence, tool) : sentPlace(evidence, path);
      const names = [tool, scanned?.name];
      const dead = unique(
        deadReads(evidence).flatMap((read) => (read.tool && names.includes(read.tool) ? [read.key] : [])),
      );
      return {
        ...about(sighting),
        place: originPlace(evidence, question.fact, verdict.origin),
        harm: `The ${recipient(evidence)} will ask "${question.ask}", which the customer already answered.`,
        details: [
          describeOrigin(evidence, question.fact, verdict.origin),
          ['stopped', columns(cause, verdict.stop!.kind === 'argument-dropped' ? undefined : at(stopped))],
          ...whereItWent(sighting),
          ['it reads', dead.length > 0 ? `${dead.join(', ')}, which no tool writes` : undefined],
        ],
        fix: [
          `${fix}${Object.keys(evidence.spec.wording).length > 0 ? ', or narrow the wording' : ''}.`,
          ...lineToAdd(sighting),
        ].join(' '),
      };
    });
    const others = [...onVariations(evidence), ...conditional(evidence)].filter(
      ({ question }) => !wrong.includes(question!),
    );
    return firstOfEach([...lost, ...others], ({ question, fact }) => question ?? fact!);
  },
};
