import type { FactPath, Flaw } from '../../../model/review.js';
import { parseArgument } from '../../../notation/fact-name.js';
import { toolReturning } from '../../../notation/results.js';
import { code, cut, joined, names, NOT_MEASURED, paragraph, section } from '../blocks.js';
import type { Block, Chain, Inline, Section, Status } from '../document.js';

const STAGES = ['Tool', 'Memory', 'Package field', 'Desk’s question'];
const [MEMORY, FIELD, QUESTION] = [1, 2, 3];

export const FACT_STATUS: Record<FactPath['state'], Status> = {
  unreachable: { tone: 'bad', label: 'No transfer' },
  broken: { tone: 'bad', label: 'Broken' },
  'never-held': { tone: 'bad', label: 'Never held' },
  unknown: { tone: 'warn', label: 'Unknown' },
  weak: { tone: 'warn', label: 'At risk' },
  unmeasured: NOT_MEASURED,
  arrives: { tone: 'good', label: 'Arrives' },
  'always-asked': { tone: 'none', label: 'Always asked' },
};

/** Where each flaw lies, and how to say it. A `%` stands for its names. */
const FLAWS: Record<Flaw['kind'], [at: number, words: string]> = {
  'argument-dropped': [MEMORY, 'The tool is given the answer, and neither saves nor sends it'],
  'never-read': [FIELD, 'The agent has the answer, but the handoff never reads it'],
  withheld: [FIELD, 'The agent has the answer, but the handoff withholds it'],
  dropped: [FIELD, 'The handoff reads the answer and leaves it out of the package'],
  'other-field': [FIELD, 'The answer arrives in %, which is not the field that the desk reads'],
  influence: [FIELD, 'The answer changes %, but no field shows it'],
  'free-text': [FIELD, 'The answer is in % only because the test’s own free text mentions it'],
  placeholder: [FIELD, 'The field holds a fixed value, whatever the customer says'],
  'earlier-value': [FIELD, 'The field keeps an earlier answer'],
  correction: [FIELD, 'The field keeps the first answer when the customer corrects it'],
  invented: [FIELD, 'The field holds a value that was made up at random, %'],
  'other-fact': [FIELD, 'The field holds another fact, %'],
  withdrawn: [FIELD, 'The field still has an answer that the customer took back'],
  misread: [FIELD, 'The field has another date, amount or number than the customer gave'],
  hash: [FIELD, 'The field holds a hash of the answer, which nobody can read'],
  malformed: [FIELD, 'The answer breaks the JSON or XML that it is put in'],
  unmapped: [FIELD, 'One of the choices has no label'],
  'shared-label': [FIELD, 'Two choices have the same label'],
  'other-name': [FIELD, 'One choice has the label of another'],
  'other-label': [FIELD, 'One choice has another label than the contract gives it'],
  'made-up': [FIELD, 'When the customer has not answered, the field holds %'],
  partial: [FIELD, 'Only part of the answer arrives'],
  'via-model': [FIELD, 'The answer arrives only if the model writes it in %'],
  unknown: [FIELD, 'No test could tell whether the answer arrives'],
  'off-screen': [QUESTION, 'The package has the answer, but the desk’s screen stays the same when it changes'],
};

function writersOf({ writers, givenBy }: FactPath): Inline[] {
  const others = givenBy.map((kind) => (kind === 'start' ? 'known at the start' : 'set by the model'));
  return writers.length + others.length > 0 ? joined([...writers.map(code), ...others]) : ['none found'];
}

function fieldsOf({ fields }: FactPath): Inline[] {
  return fields.length > 0
    ? joined(fields.map((field) => (field ? code(field) : 'the whole package')))
    : ['none found'];
}

function story(path: FactPath): Pick<Chain, 'markAt' | 'note'> {
  const { flaw, state, held, answered } = path;
  if (flaw) {
    const [markAt, words] = FLAWS[flaw.kind];
    const said = words.split('%').flatMap((part, at) => (at > 0 ? [...names(flaw.names), part] : [part]));
    const where = flaw.journey === undefined ? 'a generated conversation' : `the journey “${flaw.journey}”`;
    return { markAt, note: [...said, `. Seen in ${where}.`] };
  }
  if (state === 'never-held')
    return { markAt: MEMORY, note: 'No journey has the answer at the handoff, so the desk will always ask.' };
  if (state === 'unreachable') return { markAt: FIELD, note: 'No customer can get as far as the transfer.' };
  if (state === 'unmeasured') return { markAt: FIELD, note: 'No journey delivered a package.' };
  if (state === 'always-asked') return { markAt: QUESTION, note: 'The desk asks this whatever the package holds.' };
  return { note: `In ${held === 1 ? 'the one journey' : `${answered} of the ${held} journeys`} that had the answer.` };
}

function chainOf(path: FactPath): Chain {
  const { fact, ask, state } = path;
  const source = toolReturning(fact) ? ' (a result)' : parseArgument(fact) ? ' (an argument)' : '';
  return {
    boxes: [writersOf(path), [code(fact), source], fieldsOf(path), ask],
    status: FACT_STATUS[state],
    ...story(path),
  };
}

/** No test knows what a desk's own labels mean, so the reader is shown them. */
export function labelsOf({ ask, labels }: FactPath): Block[] {
  if (!labels) return [];
  const rows = labels.rows.map(({ member, label }) => [
    code(String(member)),
    label === null ? 'nothing' : code(String(label)),
  ]);
  const standing = labels.isPinned
    ? 'The contract says what each must be.'
    : 'Check that each means the same to the desk.';
  return [
    paragraph(`What the desk is shown for each answer to “${ask}” ${standing}`),
    { kind: 'table', columns: ['The customer’s answer', labels.field || 'The package'], rows },
  ];
}

export function worstFirst(facts: FactPath[]): FactPath[] {
  const order = Object.keys(FACT_STATUS);
  return facts.toSorted((a, b) => order.indexOf(a.state) - order.indexOf(b.state));
}

export function factsSection(facts: FactPath[]): Section {
  return section(
    'Each fact’s path to the desk',
    paragraph(
      'A tool saves what the customer said in the agent’s memory. The handoff copies it into the package that goes to the desk, where it answers a question. If the path breaks, the customer is asked again.',
    ),
    cut(worstFirst(facts), (shown) => ({ kind: 'chains', stages: STAGES, chains: shown.map(chainOf) })),
  );
}
