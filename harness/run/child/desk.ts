import { resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { packageAt, packageInRequest } from '../../json/embedded.js';
import { same, unwrap } from '../../json/values.js';
import type { Spec } from '../../model/contract.js';
import type { Json, Path } from '../../model/json.js';
import type { Received } from '../../model/route.js';
import type { Delivery, Exchange, Outage } from '../../model/run.js';
import { matchesTarget } from '../../notation/target.js';
import { isSameName } from '../../text/words.js';
import type { Overlay } from './guards/overlay.js';
import type { Session } from './session.js';
import { toJson } from './to-json.js';

function sizeOf(value: Json): number {
  return Buffer.byteLength(typeof value === 'string' ? value : JSON.stringify(value));
}

/** A log with one JSON object a line holds this package on its last. */
function packageInFile(text: string): string {
  const last = text.trimEnd().split('\n').at(-1)!;
  return unwrap(text) === text && unwrap(last) !== last ? last : text;
}

/** Watches the place where the contract says that the package is seen. */
export class Desk {
  /** The step being taken, from the first handoff on. Nothing sent before that is a package. */
  step: number | undefined;
  /** The last step has returned. */
  isLate = false;
  /** The last text seen of each file that may hold the package. */
  private readonly files = new Map<string, string | undefined>();
  /** The latest package at each place. */
  private readonly attempts = new Map<string, Delivery>();
  private readonly offered: Json[] = [];

  constructor(
    private readonly spec: Spec,
    private readonly session: Session,
    private readonly outage: Outage | undefined,
  ) {}

  /** The package. Several sent to different places at one handoff are a list. */
  get delivery(): Delivery | undefined {
    const all = [...this.attempts.values()];
    const taken = all.filter((attempt) => !attempt.refused);
    const last = taken.at(-1) ?? all.at(-1);
    const parts = taken.filter((attempt) => attempt.step === last?.step);
    if (!last || parts.length < 2) return last;
    return { ...last, package: parts.map((part) => part.package), bytes: Math.max(...parts.map((part) => part.bytes)) };
  }

  /** Every other package that was sent, which a secret must stay out of too. */
  besides(delivered: Json | undefined): Json[] {
    const parts = [delivered, ...(this.attempts.size > 1 && Array.isArray(delivered) ? delivered : [])];
    return this.offered.filter((sent) => !parts.some((part) => same(part, sent)));
  }

  onResult(result: Json | undefined): void {
    const source = this.spec.handoff.package;
    if (source && 'result' in source) this.offer('', packageAt(result, source.result));
  }

  onReceived({ to, aliases = [], instructions, history }: Received): void {
    const { package: source, to: wanted = to } = this.spec.handoff;
    const isWanted = [to, ...aliases].some((name) => isSameName(wanted, name));
    if (source && 'receiver' in source && isWanted) this.offer('', toJson({ instructions, history }));
  }

  onExchange({ target, body, entry, reply }: Exchange, bytes: number): void {
    const source = this.spec.handoff.package;
    if (!source || !('request' in source) || !matchesTarget(source.request, target)) return;
    const refused = (reply.status ?? 200) >= 400 || undefined;
    const size = source.path === undefined && { bytes };
    this.offer(target, packageInRequest(target, body, source.path), {
      entry,
      ...size,
      refused,
      session: this.session.snapshot(),
    });
  }

  onCall(args: unknown[], proceed: () => unknown): unknown {
    const source = this.spec.handoff.package as { call: string; arg?: number; path?: Path };
    const attempt = this.offer('', packageAt(toJson(args[source.arg ?? 0]), source.path), {
      entry: source.call,
      session: this.session.snapshot(),
    });
    const refuse = (error: unknown): never => {
      if (attempt) attempt.refused = true;
      throw error;
    };
    try {
      const result = proceed();
      const isAsync = result instanceof Promise;
      if (!attempt || this.outage?.entry !== source.call) return isAsync ? result.catch(refuse) : result;
      const down = (): never => refuse(new Error('Service unavailable'));
      return isAsync ? result.then(down, refuse) : down();
    } catch (error) {
      return refuse(error);
    }
  }

  /** Looks at the files that were written since the last call. */
  onFiles(overlay: Overlay): void {
    const source = this.spec.handoff.package;
    if (!source || !('file' in source)) return;
    const slashed = (path: string): string => path.split(sep).join('/');
    const { base, glob } = picomatch.scan(source.file);
    // A tool's own relative paths start at the project, and people write either.
    const { dir, root, agent } = this.spec;
    const folders = [dir, root, resolve(dir, agent.root ?? '.')].map((from) => slashed(resolve(from, base)));
    const matches = (file: string): boolean =>
      folders.some((folder) =>
        glob
          ? file.startsWith(`${folder}/`) && picomatch.isMatch(file.slice(folder.length + 1), glob, { dot: true })
          : file === folder,
      );
    for (const file of overlay.written) if (matches(slashed(file))) this.files.set(file, undefined);
    // A stream that was opened in an earlier step changes its file without opening it again.
    for (const [file, before] of this.files) {
      const text = overlay.read(file);
      this.files.set(file, text);
      if (text && text !== before) this.offer(file, packageInFile(text), { file });
    }
    overlay.written.clear();
  }

  private offer(place: string, sent: Json | undefined, details: Partial<Delivery> = {}): Delivery | undefined {
    if (this.step === undefined || sent === undefined || sent === null || sent === '') return undefined;
    const attempt = {
      step: this.step,
      package: unwrap(sent),
      bytes: sizeOf(sent),
      late: this.isLate || undefined,
      ...details,
    };
    this.offered.push(attempt.package);
    this.attempts.delete(place);
    this.attempts.set(place, attempt);
    return attempt;
  }
}
