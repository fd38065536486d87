import { listOf, unique } from '../../json/lists.js';
import { overlaps, pathText } from '../../json/path.js';
import type { Question } from '../../model/contract.js';
import type { Evidence, Verdict } from '../../model/evidence.js';
import type { FactPath, Flaw } from '../../model/review.js';
import { parseArgument } from '../../notation/fact-name.js';
import { toolReturning } from '../../notation/results.js';
import { isTransferUnreachable } from '../../rules/index.js';

type Reading = (verdict: Verdict) => Omit<Flaw, 'journey'> | false | undefined;

/** The worst first: one path that breaks outweighs any number that do not. */
const FLAWS: [FactPath['state'], Reading][] = [
  ['broken', ({ wrong }) => wrong && { kind: wrong.kind, names: ['fact' in wrong ? wrong.fact : wrong.field] }],
  ['broken', ({ stop }) => stop && { kind: stop.kind, names: 'fields' in stop ? stop.fields : [] }],
  ['broken', ({ status }) => status === 'lost' && { kind: 'dropped', names: [] }],
  ['broken', ({ offScreen }) => offScreen && { kind: 'off-screen', names: [] }],
  ['unknown', ({ status }) => status === 'unknown' && { kind: 'unknown', names: [] }],
  ['weak', ({ viaModel }) => viaModel !== undefined && { kind: 'via-model', names: [viaModel] }],
  ['weak', ({ partial = [] }) => partial.length > 0 && { kind: 'partial', names: [] }],
  ['weak', ({ invented }) => invented && { kind: 'made-up', names: [invented.value] }],
];

interface Seen {
  verdict: Verdict;
  journey?: string;
}

function stateOf(seen: Seen[], { alwaysAsk }: Question): Pick<FactPath, 'state' | 'flaw'> {
  for (const [state, read] of FLAWS) {
    for (const { verdict, journey } of seen) {
      const flaw = read(verdict);
      if (flaw) return { state, flaw: { ...flaw, ...(journey !== undefined && { journey }) } };
    }
  }
  if (alwaysAsk) return { state: 'always-asked' };
  if (seen.length === 0) return { state: 'unmeasured' };
  const arrives = seen.some(({ verdict, journey }) => journey !== undefined && verdict.status === 'answered');
  return { state: arrives ? 'arrives' : 'never-held' };
}

/** A run names only the last writer, so the source supplies the others. */
function writersInSource({ scan, agent }: Evidence, fact: string): string[] {
  const own = parseArgument(fact)?.tool ?? toolReturning(fact);
  if (own !== undefined) return [own];
  return scan.tools
    .filter(({ name }) => agent?.tools.some((tool) => tool.name === name))
    .filter(({ writes }) => writes.some(({ key, clears }) => key !== null && !clears && overlaps(key, fact)))
    .map(({ name }) => name);
}

/** Each question's fact, judged over the written journeys and the generated ones that showed a fault. */
export function factPaths(evidence: Evidence): FactPath[] {
  const { spec, paths, explored = [] } = evidence;
  // A label is quoted from the package, and a leak may be in a form that cannot be masked.
  const leaks = [...paths, ...explored].some((path) => path.leaks.length > 0);
  const all: Seen[] = [
    ...paths.flatMap(({ verdicts, journey }) => verdicts.map((verdict) => ({ verdict, journey }))),
    ...explored.flatMap(({ verdicts }) => verdicts.map((verdict) => ({ verdict }))),
  ];
  const isUnreachable = isTransferUnreachable(evidence);
  return Object.entries(spec.questions).map(([id, question]) => {
    const { ask, fact, field } = question;
    const [spokenAs] = listOf(question.spokenAs);
    const seen = all.filter(({ verdict }) => verdict.id === id);
    const origins = seen.flatMap(({ verdict: { origin, status } }) => (origin && status !== 'open' ? [origin] : []));
    const labels = leaks ? undefined : seen.find(({ verdict }) => verdict.labels)?.verdict.labels;
    const statuses = seen.flatMap(({ verdict, journey }) => (journey === undefined ? [] : [verdict.status]));
    return {
      question: id,
      ask,
      ...(spokenAs !== undefined && { spokenAs }),
      fact,
      writers: unique([
        ...origins.flatMap((origin) => ('tool' in origin ? [origin.tool] : [])),
        ...writersInSource(evidence, fact),
      ]),
      givenBy: unique(origins.flatMap((origin) => ('tool' in origin ? [] : [origin.kind]))),
      fields: field === undefined ? unique(seen.flatMap(({ verdict }) => verdict.fields)) : [pathText(field)],
      ...(isUnreachable ? { state: 'unreachable' as const } : stateOf(seen, question)),
      ...(labels && { labels: { ...labels, isPinned: question.labels !== undefined } }),
      held: statuses.filter((status) => status !== 'open' && status !== 'not-applicable').length,
      answered: statuses.filter((status) => status === 'answered').length,
    };
  });
}
