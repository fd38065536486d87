import { unique } from '../json/lists.js';
import { isUnder } from '../json/path.js';
import type { Evidence, Stop } from '../model/evidence.js';
import { isSameField, refusedInRuns } from './shared/declared.js';
import { at, columns, describeOrigin, fieldNames, originPlace, scannedTool, toolPlace } from './shared/places.js';
import { about, questionsWhere, type Sighting } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';
import { deadReads } from './shared/writers.js';

function explain(
  evidence: Evidence,
  stop: Stop,
  { path, question: { fact, field } }: Sighting,
): [cause: string, fix: string] {
  const { tool } = path.handoff!;
  switch (stop.kind) {
    case 'never-read':
      return [`${tool} never reads it`, `Collect ${fact}`];
    case 'withheld':
      return [`${tool} withholds it`, `Let ${fact} into the package`];
    case 'dropped':
      return [`${tool} reads it and drops it`, `Put ${fact} in the package`];
    case 'argument-dropped':
      return ['the tool takes the argument, and neither saves nor sends it', `Save ${fact} and collect it`];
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
      return [
        `${fieldNames(stop.fields)} mentions it only because the journey's free text does`,
        `Collect ${fact} in code`,
      ];
  }
}

/** The fact is a field of a skill that is not active at the handoff. */
function explainScope(
  evidence: Evidence,
  { path, question: { fact }, verdict }: Sighting,
): [cause: string, fix: string] | undefined {
  const { tool } = path.handoff!;
  const { key, owner } = evidence.scan.declared?.fields.find((field) => isUnder(fact, field.key)) ?? {};
  const scanned = scannedTool(evidence, tool);
  if (!key || !owner || !scanned?.skills || scanned.skills.includes(owner.skill)) return undefined;
  const isRefused = [
    ...evidence.scan.declared!.refused.map((site) => ({ ...site, tool: site.by })),
    ...refusedInRuns(evidence),
  ].some((each) => each.access === 'read' && [tool, scanned.name].includes(each.tool) && isSameField(each.key, key));
  if (!isRefused && verdict.stop!.kind !== 'never-read') return undefined;
  if (owner.isPrivate)
    return [
      `it is private to ${owner.skill}, so ${tool} cannot read it`,
      `Make it public and collect it as ${owner.fullName}`,
    ];
  return [
    isRefused ? `${tool} reads it without naming ${owner.skill}` : `${tool} never reads it`,
    `Collect it as ${owner.fullName}`,
  ];
}

/** A simulated route runs no code: it gives what it lists. */
function explainRoute(
  { agent }: Evidence,
  { path, question: { fact }, verdict }: Sighting,
): [cause: string, fix: string] | undefined {
  if (!agent.isSimulated || !['never-read', 'dropped'].includes(verdict.stop!.kind)) return undefined;
  if (path.handoff!.tool === 'escalate' || path.receiver?.to === 'human')
    return [
      'neither the transcript nor the metadata has it',
      `Pass ${fact} to the agent that escalates, and put it in routing.metadata`,
    ];
  return [
    `the route to ${path.receiver?.to ?? path.handoff!.tool} does not give it`,
    `Pass ${fact} on each route along the way`,
  ];
}

export const factLost: Rule = {
  id: 'fact-lost',
  severity: 'error',
  needs: 'paths',
  check(evidence) {
    const wrong = questionsWhere(evidence, (verdict) => verdict.wrong).map(({ verdict }) => verdict.id);
    return questionsWhere(evidence, ({ stop, id }) => stop && !wrong.includes(id)).map((sighting) => {
      const { verdict, question, path } = sighting;
      const { tool } = path.handoff!;
      const [cause, fix] =
        explainScope(evidence, sighting) ??
        explainRoute(evidence, sighting) ??
        explain(evidence, verdict.stop!, sighting);
      const stopped = path.routes?.findLast((route) => route.tool === tool)?.via ?? toolPlace(evidence, tool);
      const names = [tool, scannedTool(evidence, tool)?.name];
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
          ['it reads', dead.length > 0 ? `${dead.join(', ')}, which no tool writes` : undefined],
        ],
        fix: Object.keys(evidence.spec.wording).length > 0 ? `${fix}, or narrow the wording.` : `${fix}.`,
      };
    });
  },
};
