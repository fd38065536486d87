import { isObject } from '../../../json/values.js';
import type { CallStep, Step } from '../../../model/contract.js';
import type { Host, LiveTool } from '../../../model/framework.js';
import type { Json, JsonObject } from '../../../model/json.js';
import type { Worker } from '../../../run/python/worker.js';
import { stepsAfter } from '../project/steps.js';
import { COMPLETE, type Constraint, type Project, type Skill } from '../project/types.js';
import type { Entry } from './catalogue.js';
import { Memory } from './memory.js';
import { Skills } from './skills.js';
import { sayingOf } from './speech.js';

const AFTER_SETTING = 'run_after_setting_';

const isError = (result: Json | undefined): boolean => isObject(result) && (result.error ?? null) !== null;

/** What Rasa's engine does around the tools, in one conversation. */
export class Engine {
  private readonly memory: Memory;
  private readonly events: JsonObject[] = [];
  private readonly skills: Skills;

  constructor(
    private readonly project: Project,
    private readonly catalogue: Entry[],
    private readonly worker: Worker,
    private readonly host: Host,
  ) {
    this.memory = new Memory(project, host);
    this.skills = new Skills(project, this.memory);
    worker.handlers = {};
  }

  tools(): LiveTool[] {
    return this.catalogue.filter(({ name }) => !name.startsWith(AFTER_SETTING)).map((entry) => this.liveTool(entry));
  }

  completion(): LiveTool {
    const call = async (): Promise<JsonObject> => {
      const { active } = this;
      if (active) this.skills.finish(active);
      return { completed: active?.id ?? null };
    };
    return { name: COMPLETE, schema: () => undefined, isOpen: () => true, call };
  }

  /** A step that calls no tool. `proceed` makes its writes. */
  async take(step: Step, proceed: () => void): Promise<void> {
    if ('customer' in step) this.events.push({ kind: 'UserUttered', text: step.customer });
    const facts = Object.keys('set' in step ? step.set : {});
    // A new run's reset comes before the writes.
    for (const fact of facts) this.activate(this.ownerOf(fact));
    const before = new Map(facts.map((fact) => [fact, this.memory.valueOf(fact)]));
    proceed();
    for (const fact of facts) this.noteWrite(fact);
    await this.afterSetting(before);
  }

  private get active(): Skill | undefined {
    return this.skills.active;
  }

  private ownerOf(fact: string): Skill | undefined {
    const scopes = this.project.fields.flatMap((field) => (field.fact === fact ? field.scope : []));
    return [this.active, ...this.project.skills].find((skill) => skill && scopes.includes(skill.id));
  }

  private liveTool(entry: Entry, step?: CallStep): LiveTool {
    const { skills, title, name } = entry;
    const skill =
      skills.find(({ id }) => id === (step?.skill ?? this.active?.id)) ??
      skills.find((each) => !this.skills.ownGate(each)) ??
      skills[0]!;
    const constraint = skill.constraints.find(({ tool }) => tool === name);
    return {
      name: title,
      limit: this.project.toolTimeout,
      requires: this.skills.neededBy(skill, name),
      schema: () => entry.schema,
      at: (taken) => this.liveTool(entry, taken),
      isOpen: () => !this.skills.gateOf(skill, name),
      call: (args) => {
        if (step?.skill !== undefined && step.skill !== skill.id)
          throw this.worker.mistake(`cannot run in ${step.skill}. Write ${skills.map(({ id }) => id).join(' or ')}.`);
        if (step?.confirm === false && !constraint?.confirmation)
          throw this.worker.mistake(`asks for no confirmation in ${skill.id}, so there is none to decline.`);
        this.host.step().gate = this.skills.gateOf(skill, name);
        this.skills.finishCalledBy(skill);
        this.activate(skill);
        return this.call(entry, args, constraint, step?.confirm ?? true);
      },
    };
  }

  private async call(
    entry: Entry,
    args: JsonObject,
    constraint: Constraint | undefined,
    confirms: boolean,
  ): Promise<unknown> {
    const { confirmation, onSuccess, onFailure } = constraint ?? {};
    if (confirmation) this.ask(confirmation.ask?.text, confirms);
    if (!confirms) {
      this.say(confirmation?.denial?.text);
      return { status: 'declined' };
    }
    const written = new Map<string, Json | undefined>();
    const result = await this.run(entry, args, written);
    await this.afterSetting(written);
    this.say((isError(result) ? onFailure : onSuccess)?.text);
    for (const { sets, response } of isError(result) ? [] : stepsAfter(this.active!, entry.name)) {
      const set = new Map<string, Json | undefined>();
      for (const { text, value } of sets) this.write(text, value, set);
      await this.afterSetting(set);
      this.say(response?.text);
    }
    return result;
  }

  /** `written` gets each fact that the tool writes, with the value that it had. */
  private async run(
    { file, key }: Entry,
    args: JsonObject,
    written: Map<string, Json | undefined>,
  ): Promise<Json | undefined> {
    this.worker.handlers = {
      get: (question) => this.memory.get(question.key, this.active!.id),
      set: (question) => this.write(question.key, question.value, written),
      events: () => ({ value: this.events }),
      send: ({ text }) => {
        this.events.push({ kind: 'BotUttered', text });
        this.host.context.send(text);
      },
    };
    try {
      // The child's own randomness is seeded for each call.
      return await this.worker.order({ op: 'call', file, key, args, seed: String(Math.random()) });
    } catch (error) {
      const { code, message } = error as Error & { code?: string };
      const isRefused = this.host.step().refused?.some(({ access }) => access === 'write');
      // A tool may raise an error of its own for a refused write. Either way the model is told, and goes on.
      if (code !== 'refused' && !(code === 'tool-threw' && isRefused)) throw error;
      this.host.step().raised = true;
      return { error: message.replace(/^threw: /, '') };
    }
  }

  private write(key: string, value: Json, written: Map<string, Json | undefined>): object {
    const before = this.memory.peek(key, this.active!.id);
    const outcome = this.memory.set(key, value, this.active!.id);
    if ('fact' in outcome) {
      if (!written.has(outcome.fact)) written.set(outcome.fact, before);
      this.noteWrite(outcome.fact);
    }
    return outcome;
  }

  /** Runs the active skill's tool for each field that was given a value. An error undoes the write. */
  private async afterSetting(written: Map<string, Json | undefined>): Promise<void> {
    for (const [fact, before = null] of written) {
      const wanted = AFTER_SETTING + fact.split('.').at(-1);
      const entry = this.catalogue.find(({ name, skills }) => name === wanted && skills.includes(this.active!));
      if (!entry || (this.memory.valueOf(fact) ?? null) === null) continue;
      if (isError(await this.run(entry, {}, new Map()))) this.host.context.memory.set(fact, before);
    }
  }

  private noteWrite(fact: string): void {
    this.events.push({ kind: 'MemorySet', key: this.memory.qualified(fact), value: this.memory.valueOf(fact) ?? null });
  }

  private activate(skill: Skill | undefined): void {
    if (!skill) return;
    if (skill !== this.active) this.events.push({ kind: 'SkillActivated', skill_id: skill.id });
    this.skills.activate(skill);
  }

  private saying(name: string | undefined): ReturnType<typeof sayingOf> {
    const saying = sayingOf(this.project, name, (key) => this.memory.peek(key, this.active!.id));
    if (saying) this.events.push({ kind: 'BotUttered', text: saying.text, metadata: { utter_action: name! } });
    return saying;
  }

  /** With no response of the project's, the model words the question. */
  private ask(response: string | undefined, confirms: boolean): void {
    const question = this.saying(response)?.text;
    if (question === undefined) this.events.push({ kind: 'BotUttered', text: 'Shall I go ahead?' });
    this.host.step().asked = question ?? '';
    this.events.push({ kind: 'UserUttered', text: confirms ? 'Yes' : 'No' });
  }

  private say(response: string | undefined): void {
    const saying = this.saying(response);
    if (!saying) return;
    this.host.context.send(saying.text);
    (this.host.step().saidAfter ??= []).push(saying);
  }
}
