import { firstOfEach } from '../json/lists.js';
import type { Repeat } from '../model/evidence.js';
import { toolPlace } from './shared/places.js';
import type { Rule } from './shared/rule.js';

const ONCE = 'Remember the record that was made and reuse it, or send an idempotency key that is the same each time.';

const KINDS: Record<Repeat['by'], [when: (tool: string) => string, fix: string]> = {
  call: [
    (tool) => `One call of ${tool} makes`,
    'Stop once it is accepted, or send an idempotency key that is the same each time.',
  ],
  journey: [(tool) => `Calling ${tool} again makes`, ONCE],
  model: [(tool) => `If the model repeats its call, ${tool} makes`, ONCE],
};

export const actionRepeated: Rule<'action-repeated'> = {
  id: 'action-repeated',
  severity: 'error',
  description: 'The customer gets two of what they asked for once.',
  needs: 'runs',
  check(evidence) {
    const all = evidence.paths.flatMap(({ journey, repeats = [] }) =>
      repeats.map((repeat) => ({ ...repeat, journey })),
    );
    const doubt = ({ by, isSure }: Repeat): number => (by === 'model' ? 2 : Number(!isSure));
    return firstOfEach(
      all.sort((a, b) => doubt(a) - doubt(b)),
      ({ tool }) => tool,
    ).map(({ journey, tool, to, at, by, isSure }) => ({
      journey,
      place: at ?? toolPlace(evidence, tool),
      subject: [tool],
      severity: by === 'model' ? 'advice' : undefined,
      uncertain: !isSure,
      harm: `${KINDS[by][0](tool)} a second record, so the customer's request will be handled twice.`,
      details: [['sent twice', to]],
      fix: KINDS[by][1],
    }));
  },
};
