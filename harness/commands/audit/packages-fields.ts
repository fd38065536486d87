import { isVague } from '../../guess/keys.js';
import { pathText, valueAt } from '../../json/path.js';
import { isEmpty, isObject } from '../../json/values.js';
import type { FieldSource } from '../../model/audit.js';
import type { Question, Spec } from '../../model/contract.js';
import type { Json, JsonObject, Path } from '../../model/json.js';
import type { Fixture } from '../../model/stored.js';
import { parseArgument } from '../../notation/fact-name.js';
import { wordsOf } from '../../text/words.js';
import { recordedField } from './packages-recorded.js';

/** Any other key may itself be a customer's value, and must not reach a report as part of a path. */
const FIELD_NAME = /^[\p{L}_$][\p{L}_ -]*\d{0,2}$/u;
const MOST_PLACES = 20_000;
const MOST_CANDIDATES = 4;
const DEEPEST = 8;

/** A place in the packages that may answer a question. */
export interface Field {
  /** Its position in `Fields.all`. */
  index: number;
  question: string;
  path: Path;
  foundBy: FieldSource;
  emptyValues: readonly Json[];
}

/** A path that some package has had, so that its names are compared only once. */
interface Place {
  path: string[];
  /** The questions that it is named for. */
  questions: string[];
  fields?: Field[];
  children: Map<string, Place>;
}

const plain = (name: string): string => wordsOf(name).join('');

function factName({ fact }: Question): string {
  return parseArgument(fact)?.argument ?? fact.replace(/^.*\(\)\.?/, '');
}

/** Finds each question's field. One that is sought by name is known only when every package has been seen. */
export class Fields {
  readonly all: Field[] = [];
  private readonly fixed: Field[];
  private readonly sought: { id: string; names: string[] }[] = [];
  private readonly root: Place = { path: [], questions: [], children: new Map() };
  private places = 0;

  constructor(
    private readonly spec: Spec,
    fixtures: Fixture[],
  ) {
    for (const [id, question] of Object.entries(spec.questions)) {
      if (question.alwaysAsk) continue;
      const recorded = question.field === undefined ? recordedField(id, question, fixtures) : undefined;
      if (question.field !== undefined) this.add(id, question.field, 'contract');
      else if (recorded) this.add(id, recorded.path, 'fixtures', recorded.placeholders);
      else this.sought.push({ id, names: [plain(factName(question)), plain(id)] });
    }
    this.fixed = [...this.all];
  }

  /** The fields that a package fills, by index. */
  filledIn(sent: Json): number[] {
    const filled: number[] = [];
    for (const { path, emptyValues, index } of this.fixed)
      if (!isEmpty(valueAt(sent, path), emptyValues)) filled.push(index);
    this.search(sent, (place, value) => {
      place.fields ??= place.questions.flatMap((id) =>
        this.candidates(id).length < MOST_CANDIDATES ? this.add(id, place.path, 'name') : [],
      );
      for (const { emptyValues, index } of place.fields) if (!isEmpty(value, emptyValues)) filled.push(index);
    });
    return filled.sort((a, b) => a - b);
  }

  /** The top-level keys of a record that are, or lead to, a field with a sought name. */
  namedIn(record: JsonObject): string[] {
    const keys: string[] = [];
    this.search(record, ({ path }) => keys.push(path[0]!));
    return keys;
  }

  /** Whether a top-level key has a sought name. */
  isSought(key: string): boolean {
    if (this.sought.length === 0) return false;
    return Boolean((this.root.children.get(key) ?? this.enter(this.root, key))?.questions.length);
  }

  /** The question's field, or the reason why it has none, with the fix. */
  resolve(id: string): Field | string {
    const question = this.spec.questions[id]!;
    const all = this.candidates(id);
    const ofFact = all.filter(({ path }) => plain(pathText(path)).endsWith(plain(factName(question))));
    const found = ofFact.length > 0 ? ofFact : all;
    if (found.length === 1) return found[0]!;
    if (found.length > 1)
      return `It could be in ${found.map(({ path }) => pathText(path)).join(' or ')}. Set its \`field\` in the contract.`;
    return `No package has a field named like ${question.fact}, and no fixture shows one field for it. Set its \`field\` in the contract.`;
  }

  private candidates(id: string): Field[] {
    return this.all.filter(({ question }) => question === id);
  }

  private add(question: string, path: Path, foundBy: FieldSource, placeholders: Json[] = []): Field {
    const emptyValues = [...(this.spec.questions[question]!.emptyValues ?? []), ...placeholders];
    const field = { index: this.all.length, question, path, foundBy, emptyValues };
    this.all.push(field);
    return field;
  }

  private search(value: Json, visit: (place: Place, value: Json) => void, parent = this.root): void {
    if (this.sought.length === 0 || !isObject(value) || parent.path.length >= DEEPEST) return;
    for (const key in value) {
      const place = parent.children.get(key) ?? this.enter(parent, key);
      if (!place) continue;
      if (place.questions.length > 0) visit(place, value[key]!);
      this.search(value[key]!, visit, place);
    }
  }

  private enter(parent: Place, key: string): Place | undefined {
    if (!FIELD_NAME.test(key)) return undefined;
    const path = [...parent.path, key];
    const { id: idPath, withheld } = this.spec.handoff;
    if ([idPath, withheld].some((other) => other !== undefined && pathText(other) === path.join('.'))) return undefined;
    const endings = path.map((_, at) => plain(path.slice(at).join(' ')));
    const questions = this.sought
      .filter(({ names }) => names.includes(endings[0]!) || (endings.includes(names[0]!) && !isVague(names[0]!)))
      .map(({ id }) => id);
    const place = { path, questions, children: new Map<string, Place>() };
    if (this.places++ < MOST_PLACES || questions.length > 0) parent.children.set(key, place);
    return place;
  }
}
