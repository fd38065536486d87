import type { Host } from '../../model/framework.js';
import type { Unsaid } from '../../model/run.js';
import type { Agent, Session } from './sdk.js';

/** What `say` throws. Its message is the SDK's, since the agent's code may look at it. */
export class SayError extends Error {
  constructor(
    readonly agent: string,
    public fate: Unsaid['fate'],
  ) {
    super('trying to generate speech from text without a TTS model');
  }
}

/** Notes that the agent's code did not catch this error, if it is `say`'s. The SDK then logs it and the call goes on. */
export function endsInSay(error: unknown): boolean {
  if (error instanceof SayError) error.fate = 'thrown';
  return error instanceof SayError;
}

/** The calls of `say` that have no way to make audio. */
export class UnsaidLines {
  private readonly errors: SayError[] = [];
  /** The session and agents whose `tts` option was undefined. It may rest on a variable that a run does not have. */
  private readonly undecided = new WeakSet<object>();

  onBuilt(holder: Session | Agent, options: { tts?: unknown } = {}): void {
    if ('tts' in options && options.tts === undefined) this.undecided.add(holder);
  }

  /** Throws where the SDK would. An agent's `tts` takes the place of the session's, even if it is `null`. */
  check(session: Session, agent: Agent | undefined): void {
    const tts = agent?._tts === undefined ? session.tts : agent._tts;
    if (!agent || tts || !session.output.audio || !session.output.audioEnabled) return;
    const isUnknown = agent._tts !== null && [session, agent].some((holder) => this.undecided.has(holder));
    const error = new SayError(agent.id ?? agent.constructor.name, isUnknown ? 'unknown' : 'caught');
    this.errors.push(error);
    if (!isUnknown) throw error;
  }

  /** Adds them to the step. Those from before the first call go with that. */
  report(host: Host): void {
    for (const error of this.errors.splice(0))
      (host.step().unsaid ??= []).push({ agent: error.agent, fate: error.fate, at: host.placeOf(error) });
  }
}
