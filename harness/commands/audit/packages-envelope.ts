import { isVague } from '../../guess/keys.js';
import { packageAt } from '../../json/embedded.js';
import { pathText, valueAt } from '../../json/path.js';
import { isObject, unwrap } from '../../json/values.js';
import { MESSAGE_LISTS } from '../../logs/shapes.js';
import type { Spec } from '../../model/contract.js';
import type { Json, JsonObject, Path } from '../../model/json.js';
import type { Fixture } from '../../model/stored.js';
import { type Fields } from './packages-fields.js';

/** The keys under which stores and request logs keep what was sent. */
const WRAPPERS = ['package', 'handoff', 'result', 'output', 'request', 'body', 'payload', 'data'];
const USUAL_IDS = ['handoff_id', 'handoffId'];

export interface Opened {
  sent: Json;
  id?: string;
}

/** Takes packages out of what they were saved in, and tells them from other JSON. */
export class Envelopes {
  /** Where the package is in a result or a request body, unless it is the whole. */
  private readonly path: Path | undefined;
  /** The top-level keys that a package is known to have. */
  private readonly known: Set<string>;

  constructor(
    private readonly spec: Spec,
    private readonly fields: Fields,
    fixtures: Fixture[],
  ) {
    const {
      outlets: [source],
      withheld,
    } = spec.handoff;
    const path = source && ('result' in source ? source.result : 'path' in source ? source.path : undefined);
    this.path = path?.length ? path : undefined;
    const heads = (at: Path | undefined): string[] =>
      at?.length ? [pathText(at), typeof at === 'string' ? at.split('.')[0]! : String(at[0])] : [];
    this.known = new Set([
      ...[withheld, ...fields.all.map((field) => field.path)].flatMap(heads),
      ...fixtures.flatMap(({ handoff }) => (isObject(handoff.package) ? Object.keys(handoff.package) : [])),
    ]);
  }

  /** The package that a stored record is or holds. */
  open(record: Json, outer: Json[] = []): Opened | undefined {
    const value = unwrap(record);
    if (!isObject(value)) return undefined;
    const around = [value, ...outer];
    const inner = this.inside(value);
    if (inner !== undefined) return this.opened(inner, around);
    for (const key of outer.length < 3 ? WRAPPERS : []) {
      if (value[key] === undefined || this.known.has(key)) continue;
      // Beside fields of its own, such a key is part of the package.
      if (this.signsIn(value).some((sign) => !WRAPPERS.includes(sign) && this.isSign(sign, value[key]!))) break;
      const found = this.open(value[key], around);
      if (found) return found;
    }
    // Null where the package belongs is a transfer that sent none.
    if (this.path !== undefined && valueAt(value, this.path) === null) return undefined;
    return this.idIn(value) !== undefined || this.isShaped(value) ? this.opened(value, outer) : undefined;
  }

  /** Whether a record that holds messages is a package too. A log's own id, name and slots must not make it one. */
  isBare(record: JsonObject): boolean {
    const isTelling = (path: Path): boolean => {
      const value = path.length > 0 && !isVague(pathText(path)) ? valueAt(record, path) : undefined;
      return value !== undefined && !MESSAGE_LISTS.includes(pathText(path));
    };
    return (
      this.fields.all.some(({ path, foundBy }) => foundBy !== 'name' && isTelling(path)) ||
      Object.keys(record).some((key) => this.fields.isSought(key) && isTelling([key]))
    );
  }

  /** The package in a result of the handoff tool, if the contract says that it is seen there. */
  inResult(result: Json): Opened | undefined {
    const source = this.spec.handoff.outlets.find((outlet) => 'result' in outlet);
    const sent = source ? (packageAt(result, source.result) ?? '') : '';
    return sent === '' ? undefined : this.opened(sent, [result]);
  }

  opened(sent: Json, around: Json[]): Opened {
    let id = this.idIn(sent);
    for (const outer of around) id ??= this.idIn(outer);
    return { sent: unwrap(sent), id };
  }

  private inside(record: JsonObject): Json | undefined {
    if (this.path === undefined) return undefined;
    const inner = packageAt(record, this.path) ?? '';
    if (inner === '') return undefined;
    // A bare package may have a field of the same name.
    const isOwn = this.known.has(pathText(this.path)) && !(isObject(inner) && this.isShaped(inner));
    return isOwn ? undefined : inner;
  }

  /** Whether a key belongs to a package, and is not an id or a time that the envelope repeats. */
  private isSign(key: string, wrapped: Json): boolean {
    const inner = unwrap(wrapped);
    return !isVague(key) && !(isObject(inner) && key in inner);
  }

  private signsIn(record: JsonObject): string[] {
    const named = this.fields.namedIn(record);
    return Object.keys(record).filter((key) => this.known.has(key) || named.includes(key));
  }

  /** One vague key, as the `name` of a package.json, is not enough, unless the record has little else. */
  private isShaped(record: JsonObject): boolean {
    const signs = this.signsIn(record);
    if (signs.length !== 1) return signs.length > 1;
    const keys = Object.keys(record);
    return !isVague(signs[0]!) || keys.length === 1 || (keys.length <= 4 && keys.filter(isVague).length === 1);
  }

  private idIn(value: Json): string | undefined {
    const { id } = this.spec.handoff;
    for (const path of id === undefined ? USUAL_IDS : [id]) {
      const found = valueAt(value, path);
      const text = typeof found === 'string' || typeof found === 'number' ? String(found).trim() : '';
      if (text) return text;
    }
    return undefined;
  }
}
