import { same } from '../../../json/values.js';
import type { Host } from '../../../model/framework.js';
import type { Json, JsonObject } from '../../../model/json.js';
import type { Refusal } from '../../../model/run.js';
import { fieldFor, isWriteOnce, mayRead, mayWrite, withoutRoot } from '../project/memory.js';
import { PROJECT, type Field, type Project } from '../project/types.js';

const REASONS: Record<Refusal['cause'], string> = {
  undeclared: 'no memory.yml in reach declares it',
  private: 'it is private to another skill',
  foreign: 'this skill may not write it',
  'write-once': 'it is a project field that already has a value',
};

export function initialValues({ fields }: Project): JsonObject {
  return Object.fromEntries(
    fields.flatMap(({ fact, attributes: { initial_value: value = null } }) => (value === null ? [] : [[fact, value]])),
  );
}

/** The session, as the engine shows it to the skill that is active. */
export class Memory {
  private readonly isFlat: boolean;

  constructor(
    private readonly project: Project,
    private readonly host: Host,
  ) {
    this.isFlat = host.agent.memory === 'flat';
  }

  /** What the session calls a key, if the key means anything here. */
  factOf(key: string, skill: string | undefined): string | undefined {
    return this.isFlat ? key.split('.').at(-1) : fieldFor(this.project, key, skill)?.fact;
  }

  /** For the engine's own conditions and templates, whose reads are not a tool's. */
  peek(key: string, skill: string | undefined): Json | undefined {
    const fact = this.factOf(key, skill);
    return fact === undefined ? undefined : this.valueOf(fact);
  }

  valueOf(fact: string): Json | undefined {
    return Object.getOwnPropertyDescriptor(this.host.context.state, fact)?.value;
  }

  get(key: string, skill: string): { fact?: string; value?: unknown } {
    const field = fieldFor(this.project, key, skill);
    if (this.isFlat || (field && mayRead(field, skill))) {
      const fact = this.factOf(key, skill)!;
      return { fact, value: this.host.context.memory.get(fact) };
    }
    if (withoutRoot(key).startsWith('system.')) return {};
    const meant = field ?? this.namesakeOf(key);
    this.refuse(key, meant, 'read', !meant ? 'undeclared' : mayRead(meant, skill) ? 'foreign' : 'private');
    return {};
  }

  set(key: string, value: Json, skill: string): { fact: string } | { error: string; cause: Refusal['cause'] } {
    const field = fieldFor(this.project, key, skill);
    const cause = this.isFlat ? undefined : this.objectionTo(field, skill);
    if (cause) {
      this.refuse(key, field ?? this.namesakeOf(key), 'write', cause);
      return { cause, error: `${key} cannot be written: ${REASONS[cause]}` };
    }
    const fact = this.factOf(key, skill)!;
    this.host.context.memory.set(fact, value);
    return { fact };
  }

  /** What `peek` will give once the skill has been reset. */
  peekAfterReset(key: string, skill: string): Json | undefined {
    const field = fieldFor(this.project, key, skill);
    return field && this.fieldsOf(skill).includes(field) ? field.attributes.initial_value : this.peek(key, skill);
  }

  /** Gives a skill's fields the values with which a new run of it starts. */
  reset(skill: string): void {
    for (const { fact, attributes } of this.fieldsOf(skill))
      this.host.context.memory.set(fact, structuredClone(attributes.initial_value ?? null));
  }

  /** The key as the engine stores it. */
  qualified(fact: string): string {
    const field = this.project.fields.find((candidate) => candidate.fact === fact);
    return `${field?.scope ?? PROJECT}.${field?.name ?? fact}`;
  }

  private fieldsOf(skill: string): Field[] {
    return this.isFlat ? [] : this.project.fields.filter(({ scope }) => scope === skill);
  }

  private objectionTo(field: Field | undefined, skill: string): Refusal['cause'] | undefined {
    if (!field) return 'undeclared';
    if (!mayWrite(field, skill)) return 'foreign';
    return isWriteOnce(this.project, field) && (this.valueOf(field.fact) ?? null) !== null ? 'write-once' : undefined;
  }

  private namesakeOf(key: string): Field | undefined {
    const namesakes = this.project.fields.filter(({ name }) => name === key.split('.').at(-1));
    return namesakes.find(({ isPrivate }) => !isPrivate) ?? namesakes[0];
  }

  private refuse(key: string, field: Field | undefined, access: Refusal['access'], cause: Refusal['cause']): void {
    const refusal = { key: field?.fact ?? key.split('.').at(-1)!, access, cause };
    const refused = (this.host.step().refused ??= []);
    if (!refused.some((other) => same(other, refusal))) refused.push(refusal);
  }
}
