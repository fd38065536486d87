import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { unique } from '../json/lists.js';
import { isObject, leavesOf } from '../json/values.js';
import type { Spec } from '../model/contract.js';
import type { Json, Scalar } from '../model/json.js';
import type { LiteralEdit, ToolInfo } from '../model/run.js';
import { covers } from '../notation/fact-name.js';
import { literalPattern } from '../notation/literals.js';
import type { Fact } from './facts.js';
import { literalsIn, type Literal } from './literals.js';
import type { Outcome } from './outcome.js';

const MOST = 3;
const MOST_VOTERS = 50;
const MOST_SPELLINGS = 6;
const LARGEST_FILE = 2_000_000;

type Spelling = Pick<LiteralEdit, 'file' | 'nth'>;

/** Takes the first members without copying the set, which may hold every value of a large session. */
function firstOf(group: Set<Scalar>, most: number): Scalar[] {
  const first: Scalar[] = [];
  for (const member of group) if (first.push(member) === most) break;
  return first;
}

function enumsIn(schema: Json | undefined): Scalar[][] {
  if (typeof schema !== 'object' || schema === null) return [];
  if (isObject(schema) && Array.isArray(schema.enum)) return [leavesOf(schema.enum).map((leaf) => leaf.value)];
  return Object.values(schema).flatMap(enumsIn);
}

function lastName(path: string[]): string | undefined {
  return path.findLast((part) => !/^\d+$/.test(part));
}

/** Real values that could stand where another does, so that a lookup in a replay finds something. */
export class KnownValues {
  /** The strings in the agent's source. */
  readonly literals: Literal[];
  private readonly spelt = new Map<Scalar, Spelling[]>();
  /** The text of each file that a run read. */
  private readonly files = new Map<string, string>();
  private readonly enums: Scalar[][];
  private readonly groups = new Map<string, Set<Scalar>>();
  private readonly groupsOf = new Map<Scalar, Set<string>>();

  constructor(
    private readonly spec: Spec,
    tools: ToolInfo[],
    outcomes: Outcome[],
    private readonly sources: string[],
  ) {
    this.enums = tools.flatMap((tool) => enumsIn(tool.schema));
    for (const { facts, trace, request } of outcomes) {
      for (const { name, versions } of facts.values())
        for (const { value } of versions) this.add(`fact ${name}`, value);
      const data = [
        ...trace.steps.map((step) => step.result),
        ...Object.values(request.backend).map((reply) => reply.json),
      ];
      for (const { path, value } of [...data, trace.start].flatMap((part) => leavesOf(part))) {
        this.add(`data ${lastName(path)}`, value);
        for (const key of path) this.addShape(key);
      }
    }
    for (const file of unique(outcomes.flatMap(({ trace }) => trace.filesRead ?? []))) {
      const stat = statSync(resolve(spec.root, file), { throwIfNoEntry: false });
      if (stat?.isFile() && stat.size <= LARGEST_FILE)
        this.files.set(file, readFileSync(resolve(spec.root, file), 'utf8'));
    }
    this.literals = sources.flatMap(literalsIn);
    for (const { group, text } of this.literals) this.add(group, text);
  }

  /** The first places where the files that the agent reads, and its own source, spell a value. */
  spellingsOf(value: Scalar): Spelling[] {
    if (!this.spelt.has(value)) {
      const pattern = literalPattern(String(value));
      const placesIn = (texts: string[], file?: string): Spelling[] =>
        texts.flatMap((text) => text.match(pattern) ?? []).map((_, nth) => ({ file, nth }));
      const inFiles = [...this.files].flatMap(([file, text]) => placesIn([text], file));
      this.spelt.set(
        value,
        [inFiles, placesIn(this.sources)].flatMap((places) => places.slice(0, MOST_SPELLINGS)),
      );
    }
    return this.spelt.get(value)!;
  }

  /** The agent's own modules, and the files that it reads. */
  get texts(): string[] {
    return [...this.sources, ...this.files.values()];
  }

  isSpelt(value: Scalar): boolean {
    return this.spellingsOf(value).length > 0;
  }

  /** The other members of the schema's enum that holds this value. */
  members(value: Scalar): Scalar[] {
    return this.enums.find((members) => members.includes(value))?.filter((member) => member !== value) ?? [];
  }

  /** The likeliest first. */
  othersFor(fact: Fact, value: Scalar): Scalar[] {
    const given = Object.entries(this.spec.otherValues ?? {}).flatMap(([name, values]) =>
      covers(name, fact.name) ? values : [],
    );
    const groups = [...(this.groupsOf.get(value) ?? [])].map((group) => firstOf(this.groups.get(group)!, MOST_VOTERS));
    // A value that shares several groups with this one is the likeliest to be valid in its place.
    const votes = new Map<Scalar, number>();
    for (const other of groups.flat()) votes.set(other, (votes.get(other) ?? 0) + 1);
    const seen = firstOf(this.groups.get(`fact ${fact.name}`) ?? new Set(), MOST_VOTERS);
    const found = [...this.members(value), ...seen, ...[...votes].sort((a, b) => b[1] - a[1]).map(([other]) => other)];
    const fits = (other: Scalar): boolean => other !== value && other !== '' && typeof other === typeof value;
    return unique([...given.filter(fits), ...unique(found.filter(fits)).slice(0, MOST)]);
  }

  private add(group: string, value: Scalar): void {
    this.groups.set(group, (this.groups.get(group) ?? new Set()).add(value));
    this.groupsOf.set(value, (this.groupsOf.get(value) ?? new Set()).add(group));
    if (!group.startsWith('shape ')) this.addShape(value);
  }

  /** Groups ids by their shape, so that `txn_27` can replace `txn_1` wherever each was seen. */
  private addShape(value: Scalar): void {
    if (typeof value === 'string' && /^\D+\d/.test(value)) this.add(`shape ${value.replace(/\d+/g, '#')}`, value);
  }
}
