import { relative, sep } from 'node:path';
import { unwrap } from '../../json/values.js';
import type { Effect } from '../../model/effect.js';
import type { Json } from '../../model/json.js';
import type { Overlay } from './guards/overlay.js';
import type { Ledger } from './ledger.js';

/** The JSON value on each line of a text, if it is JSON Lines. */
function linesIn(text: string): Json[] | undefined {
  const lines = text.trim().split('\n').map(unwrap);
  return unwrap(text) === text && lines.every((line) => typeof line !== 'string') ? lines : undefined;
}

/** Puts the files that a run writes in its ledger. A file's text is known only once the step has ended. */
export class WrittenFiles {
  /** The last text seen of each file that was opened for writing. */
  private readonly texts = new Map<string, string>();
  private readonly opened = new Map<string, Effect>();

  constructor(
    private readonly ledger: Ledger,
    private readonly overlay: Overlay,
    private readonly root: string,
  ) {}

  /** A file is opened for writing. Says whether that is to fail. */
  open(path: string): boolean {
    if (!this.texts.has(path)) this.texts.set(path, this.overlay.readReal(path) ?? '');
    const effect = this.opened.get(path) ?? this.add(path);
    this.opened.set(path, effect);
    if (this.ledger.failing(effect)) effect.refused = true;
    return effect.refused === true;
  }

  /** Fills in what was written since the last call. */
  collect(): void {
    // A stream that was opened in an earlier step changes its file without opening it again.
    for (const [path, before] of this.texts) {
      const text = this.overlay.read(path) ?? '';
      const opened = this.opened.get(path);
      this.texts.set(path, text);
      if (text === before || text === '' || text.includes('\0')) {
        if (opened && !opened.refused) this.ledger.withdraw(opened);
        continue;
      }
      const effect = opened ?? this.add(path);
      const isAppended = text.startsWith(before);
      const lines = linesIn(isAppended ? text.slice(before.length) : text);
      // A file of JSON Lines that is written again in whole has the new record last.
      const [first, ...rest] = isAppended ? (lines ?? [text.slice(before.length)]) : [lines?.at(-1) ?? text];
      Object.assign(effect, { payload: unwrap(first!), replaces: !isAppended || undefined });
      for (const payload of rest) this.ledger.addBeside(effect, payload);
    }
    this.opened.clear();
  }

  private add(path: string): Effect {
    const inside = relative(this.root, path).split(sep).join('/');
    const target = inside.startsWith('..') ? path : inside;
    return this.ledger.add({ kind: 'file', target, entry: target, payload: {} });
  }
}
