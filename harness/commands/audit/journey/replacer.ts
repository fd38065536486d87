import { schemaValues } from '../../../explore/schema-values.js';
import { isCredential, isPersonal } from '../../../guess/credential.js';
import { isCommonWord } from '../../../guess/common-words.js';
import { isProse } from '../../../guess/values.js';
import { isObject, mapLeaves, unwrap } from '../../../json/values.js';
import { valueAt } from '../../../json/path.js';
import { withSecretReplaced } from '../../../match/redact.js';
import { DIGIT_NAMES } from '../../../match/spoken.js';
import type { Json, Scalar } from '../../../model/json.js';
import type { Conversation } from '../../../model/log.js';
import { DEFAULT_NOW } from '../../../model/run.js';
import type { Project } from './project.js';
import { fits, membersOf } from './schema.js';
import { isAsValid, Shapes, withDigits } from './shapes.js';
import { secretsIn } from '../secrets.js';

/** A value that a tool was given. */
export interface Argument {
  tool: string;
  path: string[];
  value: Scalar;
  schema?: Json;
  hasFailed: boolean;
}

/** Enough for a checksum that one value in 97 passes. */
const MOST_TRIES = 2000;
/** Fewer digits than this are part of a longer number by chance. */
const SHORTEST_PART = 4;
const TOKEN = /[\p{L}\p{M}]+|\p{N}+|[\p{So}\p{Co}\p{Cf}]/gu;
/** Stands in a text for a whole value while the words around it are replaced. */
const FIRST_MARK = 0xf0000;

const tokensIn = (value: Scalar): string[] => String(value).toLowerCase().match(TOKEN) ?? [];
const digitsOf = (value: Scalar): string => String(value).replace(/\D/g, '');
const shapeOf = (value: Scalar): string => typeof value + String(value).replace(/\d/g, '0').replace(/\p{L}/gu, 'a');

function inCaseOf(real: string, made: string): string {
  const chars = [...real];
  return [...made].map((char, at) => (/\p{Lu}/u.test(chars[at] ?? '') ? char.toUpperCase() : char)).join('');
}

/**
 * Replaces all that is not known to be safe. A value gets one replacement, in the arguments and wherever the customer
 * said it, and so does each other word.
 */
export class Replacer {
  /** The arguments that went well and were made up, although the contract gives them values of another shape. */
  readonly unlikeSamples: Argument[];
  private readonly shapes: Shapes;
  /** The replacement of each argument that is not prose. One that is safe is its own. */
  private readonly values = new Map<Scalar, Scalar>();
  private readonly tokens = new Map<string, string>();
  /** The words of the values that were replaced. Such a word is not safe, however common: a customer may be called An. */
  private readonly unsafe = new Set<string>();
  /** Every word and number of the conversation, none of which may be made up by chance. */
  private readonly real: Set<string>;
  private readonly schemas = new Map<Scalar, Json[]>();

  constructor(
    private readonly project: Project,
    given: Argument[],
    conversation: Conversation,
  ) {
    const { spec } = project;
    this.shapes = new Shapes(Date.parse(spec.now ?? DEFAULT_NOW));
    this.real = new Set(tokensIn(JSON.stringify([conversation.events, conversation.memory, conversation.unanswered])));
    const secrets = secretsIn(conversation, spec);
    for (const { value, schema } of given)
      if (schema) this.schemas.set(value, [...(this.schemas.get(value) ?? []), schema]);
    const open: Argument[] = [];
    for (const argument of given) {
      const { value, path, schema } = argument;
      const name = path.findLast((key) => !/^\d+$/.test(key)) ?? '';
      const isSensitive = secrets.includes(value) || isCredential(name) || isPersonal(name);
      if (membersOf(schema).includes(value) || this.isSafe(argument, isSensitive)) this.values.set(value, value);
      else if (isSensitive || typeof value !== 'string' || !(isProse(name, value) || unwrap(value) !== value))
        open.push(argument);
    }
    for (const value of [...secrets, ...open.map((argument) => argument.value)])
      if (!this.values.has(value)) for (const token of tokensIn(value)) this.unsafe.add(token);
    // A wrong PIN must stay wrong, so only the calls that went well take the contract's own values.
    for (const argument of open.toReversed()) if (!argument.hasFailed) this.takeFromContract(argument);
    this.unlikeSamples = open.filter(
      (argument) => !argument.hasFailed && !this.values.has(argument.value) && this.samplesFor(argument).length > 0,
    );
    // The longest first, so that the last four digits of a card are those of its replacement.
    open.sort((a, b) => String(b.value).length - String(a.value).length);
    for (const { value, path } of open) if (!this.values.has(value)) this.values.set(value, this.makeUp(value, path));
    // A value of a digit or two is too short to be sought in a text, where it is replaced as any other word is.
    for (const { value } of open)
      if (/^\d\d?$/.test(String(value))) this.tokens.set(String(value), String(this.values.get(value)));
  }

  /** The values that the contract's journeys give this argument. */
  private samplesFor({ tool, path }: Argument): Json[] {
    const steps = Object.values(this.project.spec.journeys).flatMap((journey) => journey.steps);
    return steps.flatMap((step) => ('tool' in step && step.tool === tool ? (valueAt(step.args, path) ?? []) : []));
  }

  /** A short secret may be in the source by chance, as a PIN of 1000 is, and that is no reason to print it. */
  private isSafe(argument: Argument, isSensitive: boolean): boolean {
    const { value } = argument;
    if (typeof value === 'boolean' || tokensIn(value).length === 0) return true;
    if (isSensitive && typeof value === 'number') return this.samplesFor(argument).includes(value);
    return value === 0 || this.project.values.has(value);
  }

  /** The agent's test data knows the contract's account and PIN, and would refuse one that is made up. */
  private takeFromContract(argument: Argument): void {
    const { value } = argument;
    if (this.values.has(value) || typeof value !== 'string' || !/\d/.test(value)) return;
    const taken = [...this.values.values()];
    const sample = this.samplesFor(argument).find(
      (one): one is string => typeof one === 'string' && shapeOf(one) === shapeOf(value) && !taken.includes(one),
    );
    if (sample !== undefined) this.values.set(value, sample);
  }

  private makeUp(value: Scalar, path: string[]): Scalar {
    const text = String(value);
    const schemas = this.schemas.get(value) ?? [];
    const taken = new Set([...this.values].flat().map(String));
    const isAccepted = (made: Json): boolean => schemas.every((schema) => fits(schema, made));
    const wasAccepted = isAccepted(value);
    const limits = typeof value === 'number' ? [...this.project.values].filter((one) => typeof one === 'number') : [];
    const twin = [...this.values].find(([real]) => String(real) === text)?.[1];
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const before = new Map(this.tokens);
      const isFirst = tries === 0;
      const drawn = (isFirst ? (twin ?? this.partOfKnown(text)) : undefined) ?? this.draw(text, isFirst);
      const made = typeof value === 'number' ? Number(drawn) : String(drawn);
      // An amount stays on its side of each limit in the source, for as long as there is hope of that.
      const crosses =
        tries < MOST_TRIES / 2 &&
        twin === undefined &&
        limits.some((limit) => limit < Number(value) !== limit < Number(made));
      const isNew = drawn === twin || (String(made) !== text && !taken.has(String(made)));
      if (
        isNew &&
        !crosses &&
        !Number.isNaN(made) &&
        isAsValid(text, String(made)) &&
        (!wasAccepted || isAccepted(made))
      )
        return made;
      for (const token of this.tokens.keys()) if (!before.has(token)) this.tokens.delete(token);
    }
    const samples = schemas.flatMap((schema) => schemaValues(schema, path.at(-1) ?? '')).filter(isAccepted) as Scalar[];
    // Where the schema allows only a few values, each may be taken, and then none says anything of the customer.
    return samples.find((one) => !taken.has(String(one)) && one !== value) ?? samples[0] ?? this.draw(text, true);
  }

  /** After the first try its numbers are drawn afresh, as the replacement that one already has may be what does not fit. */
  private draw(text: string, isFirst: boolean): string {
    const words = (part: string): string =>
      this.words(part).replace(/\d+/g, (run) => (isFirst ? run : this.shapes.digits(run)));
    const prefix = /^([A-Za-z]+)[-_]?(?=\S*\d)/.exec(text);
    const kept = prefix && this.project.hasPrefix(prefix[1]!) ? prefix[0] : '';
    return this.shapes.ofKind(text, words) ?? kept + words(text.slice(kept.length));
  }

  /** The replacement of a number that is the end of a longer one, such as a phone number without its country. */
  private partOfKnown(text: string): string | undefined {
    const digits = digitsOf(text);
    if (digits.length < SHORTEST_PART || /\p{L}/u.test(text)) return undefined;
    const [, made] = [...this.values].find(([real]) => digitsOf(real).endsWith(digits)) ?? [];
    return made === undefined ? undefined : withDigits(text, digitsOf(made));
  }

  private token(real: string): string {
    const key = real.toLowerCase();
    let made = this.tokens.get(key);
    if (made === undefined) {
      const digit = DIGIT_NAMES.indexOf(key);
      const draw = (): string => {
        if (digit >= 0) return DIGIT_NAMES[Number(this.shapes.digits('1'))]!;
        if (/\p{N}/u.test(key)) return this.shapes.digits(key);
        return /[\p{L}\p{M}]/u.test(key) ? this.shapes.letters(key) : '*';
      };
      const used = new Set(this.tokens.values());
      // There are few words of one letter or digit, so those may have to repeat.
      for (
        let tries = 0;
        made === undefined || made === key || (tries < 20 && (this.real.has(made) || used.has(made)));
        tries++
      ) {
        made = draw();
        if (made === '*') break;
      }
      this.tokens.set(key, made);
    }
    return inCaseOf(real, made);
  }

  private isSafeWord(word: string, before: string): boolean {
    const key = word.toLowerCase();
    if (this.unsafe.has(key) || /\p{N}/u.test(word)) return false;
    // A capital in the middle of a sentence marks a name.
    if (/^\p{Lu}\p{Ll}/u.test(word) && !/(^|(?<!\b(Mr|Mrs|Ms|Dr|St))[.!?]\s)\s*$/.test(before)) return false;
    return isCommonWord(key) || this.project.words.has(key) || this.project.values.has(key);
  }

  private words(text: string): string {
    return text.replace(TOKEN, (token, at: number) => {
      if (token.codePointAt(0)! >= FIRST_MARK) return token;
      if (this.isSafeWord(token, text.slice(Math.max(0, at - 8), at))) return token;
      return (/^\d+$/.test(token) ? this.partOfKnown(token) : undefined) ?? this.token(token);
    });
  }

  /** Free text. An argument's value is found in it however it was written or spelt out. */
  text(text: string): string {
    const whole = [...this.values].filter(([real]) => typeof real !== 'boolean');
    whole.sort(([a], [b]) => String(b).length - String(a).length);
    const marked = whole.reduce(
      (rest, [real], at) => withSecretReplaced(rest, real, String.fromCodePoint(FIRST_MARK + at)),
      text.replace(/\p{Co}/gu, '*'),
    );
    return this.words(marked).replace(/([+(#]?)(\p{Co})/gu, (_, sign: string, mark: string) => {
      const made = String(whole[mark.codePointAt(0)! - FIRST_MARK]![1]);
      // A value is found by its letters and digits, so the sign before them is still there.
      return made.startsWith(sign) ? made : sign + made;
    });
  }

  keeps(value: Scalar): boolean {
    return this.values.get(value) === value;
  }

  /** The replacement of an argument's value. */
  value(value: Scalar): Scalar {
    const known = this.values.get(value);
    if (known !== undefined || typeof value === 'boolean') return known ?? value;
    if (typeof value === 'number') return Number(this.words(String(value)));
    const inner = unwrap(value);
    if (inner !== value) return JSON.stringify(this.keys(mapLeaves(inner, (leaf) => this.value(leaf))));
    const made = this.text(value);
    const schemas = this.schemas.get(value) ?? [];
    // A number that was spelt out is shorter in digits, and word for word the length stays as it was.
    return schemas.every((schema) => fits(schema, made)) ? made : this.words(value);
  }

  /** A value with those of its keys replaced that are data, as in a map by email address. */
  keys(value: Json): Json {
    if (Array.isArray(value)) return value.map((part) => this.keys(part));
    if (!isObject(value) || Object.hasOwn(value, '$from')) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [this.project.hasKey(key) ? key : this.text(key), this.keys(part)]),
    );
  }
}
