import { setOwn } from '../json/values.js';
import type { Contract } from '../model/contract.js';
import { LIMITS } from '../model/limits.js';
import { pastLimit } from '../text/messages.js';
import { explain } from './explain.js';
import { contractSchema } from './schema.js';

const PROTO = '__proto__';
const DATA = ['start', 'args', 'set', 'expect', 'json', 'match', 'pending', 'signature', 'emptyValues'];

/** What the schema would choke on, or drop without a word. */
class Survey {
  mistake: string | undefined;
  /** Each `__proto__` in the contract's data, by the path of the object that has it. */
  readonly kept: [path: string[], value: unknown][] = [];
  private readonly parents: object[] = [];
  private readonly path: string[] = [];
  private values = 0;

  visit(value: unknown): void {
    const { parents, path } = this;
    if (++this.values > LIMITS.contractValues) return this.refuse(`the contract ${pastLimit('contractValues')}`);
    if (typeof value !== 'object' || value === null) return;
    if (parents.includes(value)) return this.refuse('it holds itself, and a contract is plain JSON');
    if (parents.length >= LIMITS.nesting) return this.refuse(`it ${pastLimit('nesting')}`);
    const prototype: unknown = Object.getPrototypeOf(value);
    // Written without brackets, the key sets the object's prototype.
    const isInherited = prototype !== null && !Object.hasOwn(prototype as object, 'constructor');
    if (isInherited || Object.hasOwn(value, PROTO)) {
      if (!path.some((part) => DATA.includes(part))) return this.refuse(`${PROTO} cannot be a name here. Rename it.`);
      if (isInherited) return this.refuse(`write ['${PROTO}'] in brackets, or JavaScript takes it for the prototype`);
      this.kept.push([[...path], (value as Record<string, unknown>)[PROTO]]);
    }
    parents.push(value);
    for (const [key, part] of Object.entries(value)) {
      if (this.mistake) return;
      path.push(key);
      this.visit(part);
      path.pop();
    }
    parents.pop();
  }

  private refuse(cause: string): void {
    this.mistake = `${this.path.slice(0, 6).join('.') || 'the default export'}: ${cause}`;
  }
}

/** A contract file's default export as a contract, or its mistakes, one line each. */
export function validate(exported: unknown): Contract | string[] {
  const survey = new Survey();
  survey.visit(exported);
  if (survey.mistake) return [survey.mistake];
  const parsed = contractSchema.safeParse(exported, { jitless: true });
  if (!parsed.success) return explain(contractSchema, parsed.error);
  for (const [path, value] of survey.kept)
    setOwn(
      path.reduce<object>((owner, key) => Object(owner)[key], parsed.data),
      PROTO,
      value,
    );
  return parsed.data;
}
