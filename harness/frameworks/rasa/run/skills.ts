import { unique } from '../../../json/lists.js';
import type { ClosedGate } from '../../../model/run.js';
import { holds, neededKeys, parseCondition, type Read } from '../project/condition.js';
import { callerOf } from '../project/steps.js';
import type { Project, Skill, Written } from '../project/types.js';
import type { Memory } from './memory.js';

/** The skills of one conversation: which are under way, which have finished, and what their gates allow. */
export class Skills {
  /** Those under way, with the active one last. */
  private stack: Skill[] = [];
  /** A skill's own gate is asked as it is entered, and not again in that run. */
  private readonly admitted = new Set<Skill>();
  private readonly finished = new Set<Skill>();

  constructor(
    private readonly project: Project,
    private readonly memory: Memory,
  ) {}

  get active(): Skill | undefined {
    return this.stack.at(-1);
  }

  /** Resumes a skill that is under way, or starts a run of it. A finished skill's fields last until then. */
  activate(skill: Skill): void {
    const left = this.active;
    if (!this.ownGate(skill)) this.admitted.add(skill);
    if (left === skill) return;
    if (left?.completeWhen && !left.calls.includes(skill.id) && this.truthOf(left.completeWhen, this.readerIn(left)))
      this.finish(left);
    if (this.finished.delete(skill)) this.memory.reset(skill.id);
    this.stack = [...this.stack.filter((other) => other !== skill), skill];
  }

  /** A skill that waits for another calls a tool of its own only once that one has finished. */
  finishCalledBy(skill: Skill): void {
    const at = this.stack.indexOf(skill);
    for (const other of at < 0 ? [] : this.stack.slice(at + 1)) if (skill.calls.includes(other.id)) this.finish(other);
  }

  finish(skill: Skill): void {
    this.stack = this.stack.filter((other) => other !== skill);
    this.admitted.delete(skill);
    this.finished.add(skill);
  }

  /** What keeps the model from entering a skill now, if anything may. */
  ownGate(skill: Skill): ClosedGate | undefined {
    if (!skill.requires || this.admitted.has(skill)) return undefined;
    const gate = this.closing(`the skill ${skill.id}`, skill.requires, this.readerIn(skill));
    const caller = gate?.isUndecided === false && callerOf(this.stack, skill);
    if (!caller) return gate;
    return {
      cause: `${gate.cause}, and it is not documented whether a call from ${caller} skips that`,
      isUndecided: true,
    };
  }

  /** What keeps the model from calling a tool in a skill now, if anything may. */
  gateOf(skill: Skill, tool: string): ClosedGate | undefined {
    const read: Read = this.finished.has(skill)
      ? (key) => this.memory.peekAfterReset(key, skill.id)
      : this.readerIn(skill);
    const gates = [this.ownGate(skill), ...requirements(skill, tool).map((each) => this.closing(tool, each, read))];
    return gates.find((gate) => gate?.isUndecided === false) ?? gates.find(Boolean);
  }

  /** The facts without which that gate is closed. */
  neededBy(skill: Skill, tool: string): string[] {
    const own = skill.requires && this.ownGate(skill)?.isUndecided === false ? [skill.requires] : [];
    const keys = [...own, ...requirements(skill, tool)].flatMap(({ text }) =>
      neededKeys(parseCondition(text, this.project.settings)),
    );
    return unique(keys.map((key) => this.memory.factOf(key, skill.id) ?? key));
  }

  private closing(owner: string, requires: Written, read: Read): ClosedGate | undefined {
    const truth = this.truthOf(requires, read);
    if (truth) return undefined;
    const isUndecided = truth === undefined;
    const what = `what ${owner} requires at ${requires.file}:${requires.line}`;
    return { cause: isUndecided ? `deskcheck cannot work out ${what}` : `${what} is false`, isUndecided };
  }

  private truthOf({ text }: Written, read: Read): boolean | undefined {
    return holds(parseCondition(text, this.project.settings), read);
  }

  private readerIn({ id }: Skill): Read {
    return (key) => this.memory.peek(key, id);
  }
}

function requirements({ constraints }: Skill, tool: string): Written[] {
  return constraints.flatMap((constraint) => (constraint.tool === tool && constraint.requires) || []);
}
