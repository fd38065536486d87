import { likely, misspelling, suggest } from '../guess/likely.js';
import { unique } from '../json/lists.js';
import type { Spec } from '../model/contract.js';
import type { Evidence } from '../model/evidence.js';
import type { CheckError } from '../model/report.js';
import { coveredBy, covers } from '../notation/fact-name.js';
import { handoffWording } from '../notation/handoff.js';
import { blanketIn } from '../rules/index.js';
import { isSameName } from '../text/words.js';
import type { Gathered } from './measure.js';

type Cause = [code: string, text: string];

const MOST_NAMED = 5;

const errorsOf = ({ spec }: Pick<Evidence, 'spec'>, causes: Cause[]): CheckError[] =>
  causes.map(([code, text]) => ({ code, message: `${spec.file}: ${text}` }));

type Journeys = Pick<Evidence, 'spec' | 'paths' | 'wording'>;

function handoffGaps({ spec, paths, wording }: Journeys): Cause[] {
  const handoffs = paths.flatMap(({ handoff }) => handoff ?? []);
  if (spec.handoff.tools.length > 0 && handoffs.length === 0)
    return [['nothing-checked', `no journey calls ${spec.handoff.tools.join(' or ')}, so no handoff was checked.`]];
  if (!handoffs.some(({ delivered, openEnd }) => delivered && !openEnd)) {
    const { to } = spec.handoff;
    const reached = unique(paths.flatMap(({ routes = [] }) => routes.map((route) => route.to)));
    if (to !== undefined && reached.length > 0 && !reached.some((name) => isSameName(name, to)))
      return [['contract-invalid', `handoff.to: no journey hands off to "${to}".${suggest(to, reached)}`]];
    if (spec.handoff.outlets.length === 0 && spec.allow?.length && handoffs.some(({ refused }) => !refused)) {
      const fix = 'Name the function that sends it in handoff.package.';
      return [['nothing-checked', `no package was seen, and it may have left by a way that \`allow\` lists. ${fix}`]];
    }
    const isHonest = handoffs.length > 0 && handoffs.every(({ refused, hidden }) => refused && hidden.length === 0);
    const text =
      'the desk refuses the package in every journey, so none was checked. Add a journey in which it accepts.';
    return isHonest ? [['nothing-checked', text]] : [];
  }
  return handoffWording(spec)
    .filter(([id]) => wording[id]!.length === 0)
    .map(([id, { source }]) => [
      'wording-missing',
      `wording "${id}" has no text in any journey. Check its source, ${JSON.stringify(source)}.`,
    ]);
}

/** A secret that is misspelt protects nothing, so only an excuse that names it will do. */
function secretGaps({ evidence: { spec, paths, secretsExplored = [] }, written }: Gathered): Cause[] {
  const delivering = paths.filter(({ handoff }) => handoff?.delivered);
  const seenIn = (some: typeof paths): string[] => some.flatMap(({ secretsSeen }) => secretsSeen);
  const [seen, tested] = [seenIn(paths), seenIn(delivering.length > 0 ? delivering : paths)];
  const isExcused = (secret: string): boolean =>
    spec.ignore.some(({ rule, fact }) => rule === 'fact-unknown' && fact !== undefined && covers(fact, secret));
  // A key that has digits in it may be made from a secret.
  const others = written.flatMap(({ facts }) =>
    [...facts.keys()].filter((name) => !coveredBy(spec.secrets, name) && !/\d{3}/.test(name)),
  );
  return spec.secrets
    .filter((secret) => ![...tested, ...secretsExplored].includes(secret) && !isExcused(secret))
    .map((secret) => {
      const meant = seen.includes(secret) ? undefined : likely(secret, others);
      return [
        'nothing-checked',
        `secrets: "${secret}" has no value in any journey${seen.includes(secret) ? ' that hands off' : ''}, so it is not known whether it would leak. ` +
          `${meant ? `Did you mean "${meant}"? If not, add` : 'Add'} a journey that gives it one, or excuse it: ` +
          `ignore: [{ rule: 'fact-unknown', fact: '${secret}', reason: '...' }].`,
      ];
    });
}

function calledIn({ journeys }: Spec): string[] {
  return Object.values(journeys).flatMap(({ steps }) => steps.flatMap((step) => ('tool' in step ? step.tool : [])));
}

/** Each transfer has a package of its own, so one says nothing of another. */
function transferGaps({ spec, exploration }: Evidence): Cause[] {
  const called = [
    ...calledIn(spec),
    ...(exploration?.tools ?? []).flatMap(({ name, reached }) => (reached ? name : [])),
  ];
  return spec.handoff.tools
    .filter((tool) => !called.includes(tool))
    .map((tool) => [
      'nothing-checked',
      `handoff.tool: no conversation gets as far as ${tool}, so what it sends was not checked. Add a journey that calls it.`,
    ]);
}

function receiptGaps({ spec }: Evidence): Cause[] {
  const called = calledIn(spec);
  const isExcused =
    spec.rules?.['receipt-unchecked'] === 'off' || spec.ignore.some(({ rule }) => rule === 'receipt-unchecked');
  return unique((isExcused ? [] : (spec.receipts ?? [])).map(({ tool }) => tool))
    .filter((tool) => !called.includes(tool))
    .map((tool) => [
      'nothing-checked',
      `receipts: no journey calls ${tool}, so its receipt was not checked. Add one, or ignore the rule receipt-unchecked.`,
    ]);
}

/** A label that is misspelt pins nothing. A question that is lost or never answered has a finding of its own. */
function labelGaps({ evidence: { spec, paths }, written }: Gathered): Cause[] {
  return Object.entries(spec.questions).flatMap(([id, { fact, labels = {} }]): Cause[] => {
    const verdicts = paths.flatMap((path) => path.verdicts.filter((verdict) => verdict.id === id));
    const has = (status: string): boolean => verdicts.some((verdict) => verdict.status === status);
    if (!has('answered') || has('lost')) return [];
    const tried = verdicts.flatMap((verdict) => verdict.labels?.rows.map(({ member }) => String(member)) ?? []);
    // Each entry of a list has a table of its own, which leaves out the other entries.
    const entries = written.flatMap(({ facts }) =>
      [...facts.values()].flatMap(({ name, held }) =>
        covers(fact, name) ? held.map(({ value }) => String(value)) : [],
      ),
    );
    const missed = Object.keys(labels).find(
      (key) => !tried.includes(key) && !(tried.length > 0 && entries.includes(key)),
    );
    if (missed === undefined) return [];
    const meant = misspelling(missed, tried);
    const fix = `${meant ? `Did you mean "${meant}"? If not, add` : 'Add'} a journey that does, or take it out.`;
    return [
      [
        'nothing-checked',
        `questions.${id}.labels: no run hands off with ${fact} as "${missed}", so its label was not checked. ${fix}`,
      ],
    ];
  });
}

/** Why the journeys measured no handoff, or no wording. Nothing is explored then. */
export function unmeasuredHandoff(evidence: Journeys): CheckError[] {
  return errorsOf(evidence, handoffGaps(evidence));
}

/** The transfers, secrets, labels and receipts that a contract declares, and that no run measured. */
export function unmeasured(gathered: Gathered): CheckError[] {
  return errorsOf(gathered.evidence, [
    ...transferGaps(gathered.evidence),
    ...secretGaps(gathered),
    ...labelGaps(gathered),
    ...receiptGaps(gathered.evidence),
  ]);
}

/** What the customer gave before a handoff, and the contract neither keeps secret nor calls internal. */
function givenBeforeHandoff({ evidence: { spec }, written }: Gathered): string[] {
  const declared = [...spec.secrets, ...Object.keys(spec.internal)];
  return written.flatMap(({ facts, trace: { handoffStep = -1 } }) => {
    const held = [...facts.values()].flatMap(({ name, tool, held: [version] }) =>
      version && version.steps[0]! < handoffStep ? [{ ...version, name, tool }] : [],
    );
    const excused = held.filter(({ name }) => coveredBy(declared, name)).map(({ value }) => String(value));
    return held
      .filter(({ value, origin }) => origin.kind !== 'start' && typeof value !== 'boolean')
      .filter(({ value }) => !excused.includes(String(value)))
      .sort((a, b) => Number(a.tool !== undefined) - Number(b.tool !== undefined))
      .filter(({ value }, at, all) => all.findIndex((other) => other.value === value) === at)
      .map(({ name }) => name);
  });
}

/** Why a contract with no questions cannot pass: it would do so whatever the desk were sent. */
export function unasked(gathered: Gathered): CheckError[] {
  const { evidence, redactor } = gathered;
  const { questions, wording, handoff } = evidence.spec;
  if (Object.keys(questions).length > 0) return [];
  const [promise] = handoffWording({ wording }).filter(
    ([id, { promises }]) => promises === 'everything' || blanketIn(evidence.wording[id]),
  );
  // A contract for a route may be about its history alone.
  const facts = handoff.history ? [] : unique(givenBeforeHandoff(gathered)).map(redactor.text);
  if (!promise && facts.length === 0) return [];
  const named = `${facts.slice(0, MOST_NAMED).join(', ')}${facts.length > MOST_NAMED ? ' and more' : ''}`;
  const cause = promise
    ? `wording "${promise[0]}" promises everything, and there are no questions to hold it to.`
    : `there are no questions, so nothing shows that the desk gets what the journeys gather: ${named}.`;
  const example = `questions: { first: { ask: '...?', fact: '${facts[0] ?? '...'}' } }`;
  const fix = `List what the desk asks, as in ${example}${promise ? '' : ', or declare each in internal'}.`;
  return errorsOf(evidence, [['nothing-checked', `${cause} ${fix}`]]);
}
