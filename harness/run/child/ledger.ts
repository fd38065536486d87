import { same } from '../../json/values.js';
import type { Effect, Outage } from '../../model/effect.js';
import type { Json, JsonObject } from '../../model/json.js';
import { LIMITS } from '../../model/limits.js';
import type { Place } from '../../model/scan.js';
import { pastLimit } from '../../text/messages.js';
import { Fault, raise } from './fault.js';

/** An effect before the ledger has given it a step and a place. */
export type Entry = Omit<Effect, 'step'>;

/** Finding a place costs more than printing does, so later lines of a flood are added to the last that has one. */
const MOST_PRINTS = 1000;

/** Everything that leaves the agent's code in one run. */
export class Ledger {
  readonly effects: Effect[] = [];
  /** The step being taken. What happens while the agent is loaded belongs to none, and is not kept. */
  step = -1;
  /** The last step has returned. */
  isLate = false;
  /** The indexes of the calls that have yet to return. */
  readonly open = new Set<number>();
  /** Set while a handoff is under way, to note the session at each effect. */
  snapshot: (() => JsonObject) | undefined;
  readonly sessions = new Map<Effect, JsonObject>();
  private readonly callers = new Map<Effect, Place[]>();
  private said = { step: -1, messages: 0, characters: 0 };
  private printed = { count: 0, characters: 0 };

  /** `running` gives the lines of the agent's source that are now running, the innermost first. */
  constructor(
    readonly running: () => Place[],
    private readonly outage?: Outage,
  ) {}

  add(entry: Entry, callers = this.running()): Effect {
    const effect: Effect = { ...entry, step: this.step, late: this.isLate || undefined, within: [...this.open].at(-1) };
    if (this.step < 0) return effect;
    this.effects.push(effect);
    this.callers.set(effect, callers);
    const isSent = effect.kind === 'request' || effect.kind === 'call';
    if (isSent && this.snapshot && !effect.target.startsWith('GET ')) this.sessions.set(effect, this.snapshot());
    return effect;
  }

  /** Adds a second effect that was made by the same code. */
  addBeside(first: Effect, payload: Json): void {
    this.add({ ...first, payload }, this.callers.get(first));
  }

  /** Takes back an effect that turned out to change nothing. */
  withdraw(effect: Effect): void {
    const index = this.effects.indexOf(effect);
    if (index < 0) return;
    this.effects.splice(index, 1);
    this.callers.delete(effect);
    for (const other of this.effects) if (other.within! > index) other.within!--;
  }

  /** How this run is to make an effect fail, if at all. */
  failing({ entry, target, payload }: Entry): Outage['how'] | undefined {
    const { outage } = this;
    if (!outage || outage.entry !== entry) return undefined;
    const { step = -1, target: wanted = target, spares = [] } = outage.only ?? {};
    return this.step >= step && target === wanted && !spares.some((spare) => same(spare, payload))
      ? outage.how
      : undefined;
  }

  /** It throws at a tool that floods the customer, which also ends the tool's loop. */
  say(text: string): void {
    if (this.said.step !== this.step) this.said = { step: this.step, messages: 0, characters: 0 };
    const { said } = this;
    said.characters += text.length;
    const limit =
      ++said.messages > LIMITS.messages ? 'messages' : said.characters > LIMITS.characters ? 'characters' : undefined;
    if (limit) throw raise(new Fault('too-large', `says too much: what it sends in one step ${pastLimit(limit)}.`));
    this.add({ kind: 'speech', target: '', payload: text });
  }

  /** What a package prints by itself is not the agent's doing, and is left out. */
  print(text: string): void {
    const { printed } = this;
    if ((printed.characters += text.length) > LIMITS.characters / 8) return;
    if (printed.count >= MOST_PRINTS) {
      this.effects.findLast(({ kind }) => kind === 'print')!.payload += text;
      return;
    }
    const callers = this.running();
    if (callers.length === 0 || this.step < 0) return;
    printed.count++;
    this.add({ kind: 'print', target: '', payload: text }, callers);
  }

  /** Gives each effect its innermost line that no effect with another target shares, as those of a helper are shared. */
  assignPlaces(): void {
    const targets = new Map<Place, Set<string>>();
    for (const [{ target, within }, callers] of this.callers)
      for (const place of within === undefined ? callers : [])
        targets.set(place, (targets.get(place) ?? new Set<string>()).add(target));
    for (const [effect, callers] of this.callers)
      effect.at = callers.find((place) => (targets.get(place)?.size ?? 1) === 1) ?? callers[0];
  }
}
