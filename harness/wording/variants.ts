import { firstOfEach, listOf } from '../json/lists.js';
import { leavesOf } from '../json/values.js';
import type { Spec } from '../model/contract.js';
import type { PathEvidence, Variant } from '../model/evidence.js';
import type { Runner, RunRequest, ToolInfo } from '../model/run.js';
import { templateKey } from '../notation/template.js';
import { isSecretTo, replayOf, storyOf } from '../explore/story.js';
import { Outcome } from '../probe/outcome.js';
import { receiptCalls } from '../probe/receipt-calls.js';
import { redactorFor } from '../probe/secret-values.js';
import { withoutWords } from '../probe/taint.js';
import { tidy } from '../text/tidy.js';
import { sentencesOf } from './sentences.js';
import { Spelling } from './spelling.js';
import { templateOf, type Quotable } from './template.js';

/** A longer text that the agent itself keeps or returns may be the very words that are to be approved. */
const MOST_WORDS = 3;

/** What a line may quote in one conversation. A key comes before the argument that it copies. */
function quotablesOf({ questions }: Spec, { facts, trace }: Outcome): Quotable[] {
  const isShort = (text: string): boolean => text.split(/\s+/).length <= MOST_WORDS && !/[.!?]$/.test(text);
  const versions = [...facts.values()].flatMap(({ name, tool, versions: all }) =>
    all.map(({ value, origin }) => ({ name, tool, value, isGiven: origin.kind !== 'tool' })),
  );
  const given = new Set(versions.flatMap(({ value, isGiven }) => (isGiven ? [value] : [])));
  const returned = trace.steps.flatMap(({ result }) => leavesOf(result)).map(({ value }) => ({ name: 'value', value }));
  const values = [...versions.sort((a, b) => Number(Boolean(a.tool)) - Number(Boolean(b.tool))), ...returned]
    .filter(({ value }) => typeof value !== 'boolean' && (given.has(value) || isShort(String(value))))
    .map(({ name, value }) => ({ name, text: tidy(String(value)) }));
  const asked = Object.entries(questions).flatMap(([id, { ask, spokenAs, listedAs }]) =>
    [id, ask, ...listOf(spokenAs), ...listOf(listedAs)].map((text) => ({ name: 'questions', text })),
  );
  return [...asked, ...values].filter(({ text }) => text !== '').sort((a, b) => b.text.length - a.text.length);
}

/** Of two conversations that say the same, the one that is easier to follow comes first. */
function simplestFirst({ request: a }: Outcome, { request: b }: Outcome): number {
  const weight = ({ steps, plays, outage }: RunRequest): number => steps.length + (plays ? 100 : 0) + (outage ? 1 : 0);
  if (weight(a) !== weight(b)) return weight(a) - weight(b);
  const [x, y] = [a, b].map(({ steps, backend }) => JSON.stringify([steps, backend])) as [string, string];
  return x.length - y.length || (x < y ? -1 : 1);
}

/** Collects what each wording says in every conversation that is run, whatever it was run for. */
export class Variants {
  private readonly heard = new Map<string, { id: string; line: string; outcome: Outcome }>();
  private spelt: Spelling | undefined;

  constructor(
    private readonly spec: Spec,
    private readonly tools: ToolInfo[],
    private readonly sources: string[],
  ) {}

  get spelling(): Spelling {
    return (this.spelt ??= new Spelling(this.sources));
  }

  listeningTo(runner: Runner): Runner {
    return {
      render: (deskPackage) => runner.render(deskPackage),
      run: async (request) => {
        const trace = await runner.run(request);
        // No conversation can alter the session or the source, as these replays do.
        const isAltered = request.edits?.length || request.literals?.length || request.sabotage || request.conditions;
        if (isAltered || trace.failure) return trace;
        const steps = request.steps.filter((_, at) => !trace.skipped?.includes(at));
        this.add(new Outcome({ ...request, steps }, trace));
        return trace;
      },
    };
  }

  /** The sentences of each wording that no written journey hears. `paths` says which words were made from a secret. */
  beyond(written: Outcome[], paths: readonly PathEvidence[]): Record<string, Variant[]> {
    const { spec } = this;
    const ofJourneys = written.flatMap((outcome) => this.linesOf(outcome).map((said) => ({ ...said, outcome })));
    const others = [...this.heard.values()]
      .filter(({ id, line }) => !ofJourneys.some((said) => said.id === id && said.line === line))
      .sort((a, b) => simplestFirst(a.outcome, b.outcome));
    if (others.length === 0) return {};
    const tainted = paths.flatMap(({ taint }) => taint?.words ?? []);
    const redactor = redactorFor(spec, written, [...paths]);
    const split = ({ id, line, outcome }: (typeof others)[number]): (Said & { id: string; outcome: Outcome })[] => {
      const own = redactorFor(spec, [outcome], []);
      const quotables = quotablesOf(spec, outcome).map(({ name, text }) => ({ name, text: own.text(text) }));
      const template = this.spelling.has(line)
        ? redactor.text(line)
        : templateOf(withoutWords(redactor.text(own.text(line)), tainted), quotables, this.spelling);
      return sentencesOf(template, this.spelling).map((text) => ({ id, text, line: template, outcome }));
    };
    const keyOf = ({ id, text }: { id: string; text: string }): string => `${id} ${templateKey(text)}`;
    const known = new Set(ofJourneys.flatMap(split).map(keyOf));
    const found = firstOfEach(others.flatMap(split), keyOf).filter((said) => !known.has(keyOf(said)));
    const variantOf = ({ text, line, outcome }: (typeof found)[number]): Variant => {
      const { request, trace } = outcome;
      const story = storyOf(replayOf(spec, request, isSecretTo(spec, redactor)));
      const fails = request.outage ? [`'${request.outage.entry}' fails.`] : [];
      return { text, line, story: [...story, ...fails], isFailure: trace.ledger.some(({ refused }) => refused) };
    };
    return Object.fromEntries(
      Object.keys(spec.wording).map((id) => [id, found.filter((said) => said.id === id).map(variantOf)]),
    );
  }

  private add(outcome: Outcome): void {
    for (const said of this.linesOf(outcome)) {
      const key = `${said.id} ${said.line}`;
      const other = this.heard.get(key)?.outcome;
      if (!other || simplestFirst(outcome, other) < 0) this.heard.set(key, { ...said, outcome });
    }
  }

  private linesOf(outcome: Outcome): { id: string; line: string }[] {
    return Object.entries(this.spec.wording).flatMap(([id, { source }]) => {
      const lines =
        'receipt' in source
          ? receiptCalls(this.spec, this.tools, outcome).flatMap(({ tool, texts }) =>
              tool === source.receipt ? texts : [],
            )
          : Object.hasOwn(outcome.trace.wording, id)
            ? outcome.trace.wording[id]!
            : [];
      return lines.map((line) => ({ id, line }));
    });
  }
}

type Said = Pick<Variant, 'text' | 'line'>;
