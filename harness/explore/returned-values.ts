import { namesAnId } from '../guess/keys.js';
import { likeness } from '../guess/likely.js';
import type { Json, Scalar } from '../model/json.js';
import { fieldsOf } from '../probe/outcome.js';

const ID_IN_TEXT = /\b[A-Za-z]{1,12}[-_]?\d[\w-]*/g;
const MOST = 3;
const MOST_KEPT = 2000;

interface Seen {
  /** The tool's name and the path in its result. */
  source: string;
  /** The last name in that path. */
  name: string;
  value: Scalar;
}

const shapeOf = (value: Scalar): string => String(value).replace(/\d+/g, '#');

/** What tools have returned. A model picks an id from a list that it was shown, and so does exploration. */
export class ReturnedValues {
  private readonly seen = new Map<string, Seen>();

  /** With `isStrict`, an id is not offered for an argument whose name has nothing to do with it. */
  constructor(private readonly isStrict = false) {}

  get count(): number {
    return this.seen.size;
  }

  add(tool: string, result: Json | undefined): void {
    for (const [field, value] of fieldsOf(result)) {
      const path = field.split('.').filter((part) => part !== '' && !/^\d+$/.test(part));
      const source = [tool, ...path].join('.');
      const isProse = typeof value === 'string' && /\s/.test(value);
      const ids = isProse ? (value.match(ID_IN_TEXT) ?? []).map((id) => ({ source, name: 'id', value: id })) : [];
      for (const entry of [{ source, name: path.at(-1) ?? '', value }, ...ids]) {
        if (this.seen.size < MOST_KEPT && typeof entry.value !== 'boolean')
          this.seen.set(`${source} ${entry.value}`, entry);
      }
    }
  }

  /** The values that look made for an argument, the likeliest first. */
  valuesFor(argument: string, examples: Json[]): Scalar[] {
    const shapes = examples.flatMap((example) =>
      typeof example === 'string' && /^\D+\d/.test(example) ? [shapeOf(example)] : [],
    );
    const sources = [...this.seen.values()].filter(({ value }) => examples.includes(value)).map(({ source }) => source);
    const scoreOf = ({ source, name, value }: Seen): number => {
      if (sources.includes(source) || shapes.includes(shapeOf(value))) return 4;
      if (likeness(argument, name) > 1) return 3;
      if (examples.length > 0 || /\s/.test(String(value))) return 0;
      const isId = namesAnId(name) || /^\D+\d/.test(String(value));
      const isRelated =
        likeness(argument, source.replace(/s\b|s(?=_)/g, '')) > 0 || likeness(argument, String(value)) > 0;
      if (isRelated) return isId ? 2.5 : 1;
      return isId ? (namesAnId(argument) ? 2 : 0.5) : 0;
    };
    const scored = [...this.seen.values()]
      .map((entry) => ({ value: entry.value, score: scoreOf(entry) }))
      .filter(({ score }) => (this.isStrict ? score >= 1 : score > 0));
    return [...new Set(scored.sort((a, b) => b.score - a.score).map(({ value }) => value))].slice(
      0,
      MOST + examples.length,
    );
  }
}
