import { unique } from '../json/lists.js';
import type { Exploration, MutantResult } from '../model/report.js';
import { count } from '../text/messages.js';

export function formatExploration({
  seed,
  paths,
  dropped,
  droppedBy,
  commonestDrop: drop,
  tools,
  writes,
  questions,
}: Exploration): string[] {
  const causes = Object.entries(droppedBy).map(([code, amount]) => `${amount} ${code}`);
  const missed = tools.filter(({ reached }) => !reached).map(({ name }) => name);
  const answered = questions.filter(({ statuses }) => statuses.includes('answered')).length;
  const reached = [
    `${tools.length - missed.length} of ${count(tools.length, 'tool')}`,
    count(unique(writes.map(({ key }) => key)).length, 'written key'),
    ...(questions.length > 0 ? [`an answer to ${answered} of ${count(questions.length, 'question')}`] : []),
  ];
  return [
    `explored ${count(paths, 'path')} with seed ${seed}, and dropped ${dropped}${dropped > 0 ? ` (${causes.join(', ')})` : ''}`,
    ...(drop && dropped > paths
      ? [`most paths were dropped, ${drop.paths} of them at ${drop.tool ?? 'the start'}: ${drop.message}`]
      : []),
    `reached ${reached.join(', ')}`,
    ...(missed.length > 0 ? [`never reached ${missed.join(', ')}`] : []),
  ];
}

export function formatMutants(mutants: MutantResult[]): string[] {
  const having = (status: MutantResult['status']): MutantResult[] =>
    mutants.filter((mutant) => mutant.status === status);
  const totals = (['killed', 'survived', 'timed-out', 'not-reached'] as const).map(
    (status) => `${having(status).length} ${status.replace('-', ' ')}`,
  );
  return [
    `${count(mutants.length, 'mutant')}: ${totals.join(', ')}`,
    ...[...having('timed-out'), ...having('not-reached')].map(
      ({ status, change }) => `${status.replace('-', ' ')}: if ${change}`,
    ),
  ];
}
