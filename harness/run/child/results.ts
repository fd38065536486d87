import { pathText, valueAt, withValue } from '../../json/path.js';
import { isObject, leavesOf, mapLeaves, unwrap } from '../../json/values.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { Edit } from '../../model/run.js';
import { coveredBy } from '../../notation/fact-name.js';
import { isFromResult, resultName, toolReturning } from '../../notation/results.js';
import { Fault } from './fault.js';

/** The latest result of each tool in one run. */
export class Results {
  private readonly latest = new Map<string, Json | undefined>();

  /** `facts` are those of the contract that name a result. */
  constructor(private readonly facts: string[]) {}

  /** Notes a result, and gives it with a replay's edits made. */
  add(tool: string, result: Json | undefined, edits: Edit[]): Json | undefined {
    const own = edits.filter(({ path }) => path[0] === resultName(tool));
    if (own.length > 0 && result !== undefined) {
      const opened = unwrap(result);
      const changed = mapLeaves(
        opened,
        (leaf, at) =>
          own.find(({ path, from }) => from === leaf && pathText(path.slice(1)) === pathText(at))?.to ?? leaf,
      );
      result = opened === result ? changed : JSON.stringify(changed);
    }
    this.latest.set(tool, result);
    return result;
  }

  /** The parts of a tool's latest result that are facts. */
  factsOf(tool: string): JsonObject | undefined {
    if (!this.facts.some((fact) => toolReturning(fact) === tool)) return undefined;
    const whole = { [resultName(tool)]: unwrap(this.latest.get(tool) ?? null) };
    return mapLeaves(whole, (leaf, path) => (coveredBy(this.facts, pathText(path)) ? leaf : null)) as JsonObject;
  }

  /** A value with each `{ $from }` replaced by what it refers to. */
  fill(value: Json): Json {
    if (Array.isArray(value)) return value.map((part) => this.fill(part));
    if (!isObject(value)) return value;
    if (!isFromResult(value))
      return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, this.fill(part)]));
    const { $from: tool, path = [], ...altered } = value;
    const result = this.latest.get(tool);
    const found = valueAt(result, path);
    if (found === undefined) {
      const fields = Object.keys(Object(unwrap(result ?? null)) === unwrap(result ?? null) ? unwrap(result!)! : {});
      const cause = this.latest.has(tool)
        ? `has none. It has ${fields.join(', ') || 'no fields'}`
        : 'has not been called';
      throw new Fault(
        'result-missing',
        `takes ${pathText(path) || 'a value'} from the result of ${tool}, which ${cause}`,
      );
    }
    // A replay that alters one part of an object writes that part beside the reference.
    return leavesOf(altered).reduce((whole, leaf) => withValue(whole, leaf.path, leaf.value), found);
  }
}
