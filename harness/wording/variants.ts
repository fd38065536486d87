import { firstOfEach, listOf } from '../json/lists.js';
import { valueAt } from '../json/path.js';
import { isObject, leavesOf, ownValue } from '../json/values.js';
import type { Spec, Step } from '../model/contract.js';
import type { Evidence, Variant } from '../model/evidence.js';
import type { Json } from '../model/json.js';
import type { Runner, RunRequest, ToolInfo } from '../model/run.js';
import { keyWithoutNumbers, templateKey } from '../notation/template.js';
import { isSecretTo, replayOf, storyOf } from '../explore/story.js';
import { Outcome } from '../probe/outcome.js';
import { receiptCalls } from '../probe/receipt-calls.js';
import { redactorFor } from '../probe/secret-values.js';
import { withoutWords } from '../probe/taint.js';
import { tidy } from '../text/tidy.js';
import { sentencesOf } from './sentences.js';
import type { Spelling } from './spelling.js';
import { templateOf, type Quotable } from './template.js';
import { unheardBeside } from './unheard.js';

/** What a wording said in one conversation. */
interface Heard {
  id: string;
  line: string;
  outcome: Outcome;
}

type Part = Pick<Variant, 'text' | 'line'> & Pick<Heard, 'outcome'>;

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

function fitsEnums(value: Json | undefined, schema: Json | undefined): boolean {
  if (!isObject(schema) || value === undefined || value === null || (isObject(value) && '$from' in value)) return true;
  if (Array.isArray(schema.enum)) return schema.enum.includes(value);
  if (Array.isArray(value)) return value.every((item) => fitsEnums(item, schema.items));
  return (
    !isObject(value) || Object.keys(value).every((key) => fitsEnums(value[key], valueAt(schema, ['properties', key])))
  );
}

/** Of two conversations that say the same, the one that is easier to follow comes first. */
function simplestFirst({ request: a }: Outcome, { request: b }: Outcome): number {
  const weight = ({ steps, plays, outage }: RunRequest): number => steps.length + (plays ? 100 : 0) + (outage ? 1 : 0);
  if (weight(a) !== weight(b)) return weight(a) - weight(b);
  const [x, y] = [a, b].map(({ steps, backend }) => JSON.stringify([steps, backend])) as [string, string];
  return x.length - y.length || (x < y ? -1 : 1);
}

/** The parts that say something that the known ones do not. A number that is a placeholder in another part is no news. */
function newIn(parts: Part[], known: Part[]): Part[] {
  const keysOf = (some: Part[]): Set<string> => new Set(some.map(({ text }) => templateKey(text)));
  const [old, all] = [keysOf(known), keysOf([...known, ...parts])];
  return firstOfEach(parts, ({ text }) => templateKey(text)).filter(({ text }) => {
    const [key, general] = [templateKey(text), keyWithoutNumbers(text)];
    return !old.has(key) && (key === general || !all.has(general));
  });
}

/** Collects what each wording says in every conversation that is run, whatever it was run for. */
export class Variants {
  private readonly heard = new Map<string, Heard>();

  constructor(
    private readonly spec: Spec,
    private readonly tools: ToolInfo[],
  ) {}

  listeningTo(runner: Runner): Runner {
    return {
      render: (deskPackage) => runner.render(deskPackage),
      run: async (request) => {
        const trace = await runner.run(request);
        // No conversation can alter the session or the source, as these replays do.
        const isAltered = request.edits?.length || request.literals?.length || request.sabotage || request.conditions;
        if (isAltered || trace.failure || !request.steps.every((step) => this.keepsToEnums(step))) return trace;
        const steps = request.steps.filter((_, at) => !trace.skipped?.includes(at));
        this.add(new Outcome({ ...request, steps }, trace));
        return trace;
      },
    };
  }

  /** What each wording can say that no written journey hears. */
  beyond(written: Outcome[], evidence: Evidence, spelling: Spelling): Record<string, Variant[]> {
    const { spec } = this;
    const paths = [...evidence.paths, ...(evidence.explored ?? [])];
    const tainted = paths.flatMap(({ taint }) => taint?.words ?? []);
    const redactor = redactorFor(spec, written, paths);
    const partsOf = ({ line, outcome }: Heard): Part[] => {
      const own = redactorFor(spec, [outcome], []);
      const quotables = quotablesOf(spec, outcome).map(({ name, text }) => ({ name, text: own.text(text) }));
      const template = spelling.has(line)
        ? redactor.text(line)
        : templateOf(withoutWords(redactor.text(own.text(line)), tainted), quotables, spelling);
      return sentencesOf(template, spelling).map((text) => ({ text, line: template, outcome }));
    };
    const variantOf = ({ text, line, outcome: { request, trace } }: Part): Variant => {
      const story = storyOf(replayOf(spec, request, isSecretTo(spec, redactor)));
      const fails = request.outage ? [`'${request.outage.entry}' fails.`] : [];
      return { text, line, story: [...story, ...fails], isFailure: trace.ledger.some(({ refused }) => refused) };
    };
    const variantsOf = (id: string): Variant[] => {
      const ofJourneys = written.flatMap((outcome) => this.linesOf(outcome)).filter((heard) => heard.id === id);
      const others = [...this.heard.values()]
        .filter((heard) => heard.id === id && !ofJourneys.some(({ line }) => line === heard.line))
        .sort((a, b) => simplestFirst(a.outcome, b.outcome));
      const lines = [...ofJourneys, ...others].map(({ line }) => line);
      const unheard = unheardBeside(lines, evidence.scan.texts ?? []).map(({ text, file, line }): Variant => {
        const hidden = redactor.text(text);
        return { text: hidden, line: hidden, unheardAt: { file, line } };
      });
      const heard = others.length > 0 ? newIn(others.flatMap(partsOf), ofJourneys.flatMap(partsOf)) : [];
      return firstOfEach([...heard.map(variantOf), ...unheard], ({ text }) => templateKey(text));
    };
    return Object.fromEntries(Object.keys(spec.wording).map((id) => [id, variantsOf(id)]));
  }

  /** A replay may try a value that no model could give. */
  private keepsToEnums(step: Step): boolean {
    return !('tool' in step) || fitsEnums(step.args, this.tools.find(({ name }) => name === step.tool)?.schema);
  }

  private add(outcome: Outcome): void {
    for (const said of this.linesOf(outcome)) {
      const key = `${said.id} ${said.line}`;
      const other = this.heard.get(key)?.outcome;
      if (!other || simplestFirst(outcome, other) < 0) this.heard.set(key, said);
    }
  }

  private linesOf(outcome: Outcome): Heard[] {
    return Object.entries(this.spec.wording).flatMap(([id, { source }]) => {
      const lines =
        'receipt' in source
          ? receiptCalls(this.spec, this.tools, outcome).flatMap(({ tool, texts }) =>
              tool === source.receipt ? texts : [],
            )
          : (ownValue(outcome.trace.wording, id) ?? []);
      return lines.map((line) => ({ id, line, outcome }));
    });
  }
}
