// Picks out the spans that say what happened in a conversation.
import type { LogEntry, Span } from '../model/log.js';

const hasContent = ({ input, output }: Span): boolean => Boolean(input ?? output);
const keyOf = (trace: string, span: string | undefined): string => `${trace} ${span}`;
const spoken = (entries: LogEntry[] = []): string[] =>
  entries.flatMap((entry) => (entry.kind === 'customer' || entry.kind === 'agent' ? entry.text.trim() || [] : []));

/** A span may be exported twice, and its messages may come in a record of their own. */
function withoutRepeats<S extends Span>(spans: S[]): Map<string, S> {
  const byKey = new Map<string, S>();
  for (const [at, span] of spans.entries()) {
    const key = keyOf(span.trace, span.span ?? `#${at}`);
    const earlier = byKey.get(key);
    if (!earlier) byKey.set(key, span);
    else if (!hasContent(earlier) && hasContent(span))
      byKey.set(key, { ...span, start: earlier.start, parent: span.parent ?? earlier.parent });
    else earlier.parent ??= span.parent;
  }
  return byKey;
}

/**
 * The calls of a model that are apart from the conversation, as for a summary or a title. Such a call shares no message
 * with another and calls no tool, in a trace whose other calls do repeat the history.
 */
function asidesAmong(models: Span[]): Set<Span> {
  const times = new Map<string, number>();
  const texts = new Map(models.map((span) => [span, new Set([...spoken(span.input), ...spoken(span.output)])]));
  for (const own of texts.values()) for (const text of own) times.set(text, (times.get(text) ?? 0) + 1);
  const shares = (span: Span): boolean => [...texts.get(span)!].some((text) => times.get(text)! > 1);
  const repeating = new Set(models.filter(shares).map(({ trace }) => trace));
  const usesTools = ({ input = [], output = [] }: Span): boolean =>
    [...input, ...output].some(({ kind }) => kind === 'call' || kind === 'result');
  return new Set(
    models.filter((span) => repeating.has(span.trace) && !span.lacks && !shares(span) && !usesTools(span)),
  );
}

/** The spans of one conversation, each once, without what a tool did inside itself or another span says better. */
export function tellingSpans<S extends Span>(all: S[]): S[] {
  const byKey = withoutRepeats(all);
  const ancestorsOf = (span: S): S[] => {
    const found: S[] = [];
    for (let next = byKey.get(keyOf(span.trace, span.parent)); next && !found.includes(next);) {
      found.push(next);
      next = byKey.get(keyOf(next.trace, next.parent));
    }
    return found;
  };
  const spans = [...byKey.values()];
  const told = spans.filter((span) => span.kind === 'model' && hasContent(span));
  const around = new Set(told.flatMap(ancestorsOf));
  const filled = new Set(spans.filter(({ parent }) => parent !== undefined).map(({ trace }) => trace));
  const kept = spans.flatMap((span): S | [] => {
    const above = ancestorsOf(span);
    if (span.kind === 'tool' || span.kind === 'step') return span;
    if (above.some(({ kind }) => kind === 'tool')) return [];
    const isWithin = above.some((outer) => outer.kind === span.kind && hasContent(outer));
    if (span.kind === 'model') return hasContent(span) || !(isWithin || around.has(span)) ? span : [];
    if (isWithin) return [];
    return filled.has(span.trace) ? { ...span, lacks: undefined } : span;
  });
  const asides = asidesAmong(kept.filter(({ kind }) => kind === 'model'));
  return kept.filter((span) => !asides.has(span));
}
