import { leavesOf } from '../../json/values.js';
import type { Json } from '../../model/json.js';

/** What a tool streams to the customer's screen, as text. The pieces of one text are put together. */
export class Speech {
  private readonly texts = new Map<unknown, string>();

  constructor(private readonly send: (text: string) => void) {}

  value(value: unknown): void {
    const leaves = leavesOf(JSON.parse(JSON.stringify(value) ?? 'null') as Json);
    const shown = leaves.filter(({ path }) => path.join('.') !== 'type');
    if (shown.length > 0) this.send(shown.map((leaf) => leaf.value).join(' '));
  }

  /** A part of a UI message stream. */
  part(part: unknown): void {
    const { type, id, delta, text, data } = Object(part) as Record<string, unknown>;
    if (type === 'text-delta') this.texts.set(id, `${this.texts.get(id) ?? ''}${String(delta ?? text ?? '')}`);
    else if (String(type).startsWith('data-')) this.value(data);
  }

  flush(): void {
    for (const text of this.texts.values()) this.send(text);
    this.texts.clear();
  }
}
