import { suggest } from '../../guess/likely.js';
import type { AgentSource } from '../../model/contract.js';
import { parseReference } from '../../notation/reference.js';
import { messageOf } from '../../text/messages.js';
import { Fault } from './fault.js';
import { VARIABLES, type Modules } from './program.js';

type Field = 'dispatch' | 'tools' | 'store';

interface Located {
  root: () => unknown;
  members: string[];
  owner?: unknown;
}

export function isClass(value: unknown): value is new () => unknown {
  return typeof value === 'function' && /^class\b/.test(Function.prototype.toString.call(value));
}

/** Finds what `agent.dispatch`, `agent.tools` and `agent.store` name. */
export class References {
  private readonly instances = new Map<unknown, unknown>();

  /** `built` is what `agent.export` gave, where a name with no module is looked for first. */
  constructor(
    private readonly agent: AgentSource,
    private readonly modules: Modules,
    private readonly built: unknown,
  ) {}

  /** The first name's value, which the agent may assign again, and the members after it. */
  locate(field: Field): Located {
    const found = this.declared(field);
    const value = found.root();
    const [member] = found.members;
    if (!isClass(value) || member === undefined || (member in value && !(member in Function))) return found;
    const instance = this.instanceOf(value, field);
    return { root: () => instance, members: found.members };
  }

  /** `Bot.runTool` and `Bot.session` are members of one instance. */
  private instanceOf(Class: new () => unknown, field: Field): unknown {
    try {
      if (!this.instances.has(Class)) this.instances.set(Class, new Class());
    } catch (error) {
      if (error instanceof Fault) throw error;
      const fix = 'If it needs arguments, build it in a function of your own, and name that in agent.export.';
      throw new Fault('no-tools', `agent.${field}: new ${Class.name}() threw: ${messageOf(error)}\n${fix}`);
    }
    return this.instances.get(Class);
  }

  private declared(field: Field): Located {
    const text = this.agent[field]!;
    const { module, name, members } = parseReference(text, this.agent);
    const exports = this.modules[module] ?? {};
    const owners = [...(text.includes('#') ? [] : [Object(this.built)]), exports, Object(exports.default)];
    const owner = owners.find((candidate) => name in candidate);
    if (owner) return { root: () => owner[name], members, owner };
    const variable = this.modules[VARIABLES]![`${module}#${name}`] as (() => unknown) | undefined;
    try {
      variable!();
      return { root: variable!, members };
    } catch {
      const names = [...Object.keys(exports), ...Object.keys(Object(this.built))];
      throw new Fault('export-missing', `agent.${field}: ${module} has no "${name}".${suggest(name, names)}`);
    }
  }

  /** A method comes bound to its object. */
  value(field: Field): unknown {
    const found = this.locate(field);
    let [owner, value] = [found.owner, found.root()];
    for (const member of found.members) [owner, value] = [value, Object(value)[member]];
    const isFit = Object(value) === value && (field === 'tools' || !Array.isArray(value));
    if (isFit) return typeof value === 'function' ? value.bind(owner) : value;
    const wanted = field === 'tools' ? 'a list of tools' : 'a function';
    throw new Fault('export-missing', `agent.${field}: ${this.agent[field]} is not ${wanted}.`);
  }
}
