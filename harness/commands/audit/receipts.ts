import { likely, likeness } from '../../guess/likely.js';
import { issuedBy, referenceIn } from '../../guess/receipt.js';
import { pathText, valueAt } from '../../json/path.js';
import { leavesOf, matchesPart } from '../../json/values.js';
import type { LogAudit, LogPlace, ReceiptCounts, ReceiptTally } from '../../model/audit.js';
import type { Receipt, Spec } from '../../model/contract.js';
import type { Json } from '../../model/json.js';
import type { Conversation } from '../../model/log.js';
import { count } from '../../text/messages.js';
import type { Collector } from './collector.js';
import { deliveryOf, type Issue } from './delivery.js';
import { maskerFor } from './secrets.js';
import { enclosedResult, parsedResult } from './tool-result.js';

/** How many misses are listed. The rest are only counted, so that memory does not grow with the logs. */
export const MOST_MISSES = 10_000;
const MOST_TOOLS = 1000;

/** One entry of the contract's `receipts`, and what the logs have held for it. */
interface Watch {
  receipt: Receipt;
  tally: ReceiptTally;
  /** Whether any result had the path, even with nothing at it. */
  hasPath?: boolean;
  firstUnreadable?: LogPlace;
}

function placeIn(conversation: Conversation, turn: number, mask: (text: string) => string): LogPlace {
  const { id, file, line } = conversation;
  return { conversation: id === undefined ? `${file}:${line}` : mask(id), file, line, turn };
}

/** The reference that a result issues. One that issues none may show a mistake in the contract. */
function watched(watch: Watch, result: Json, place: () => LogPlace): string | undefined {
  const { receipt, tally } = watch;
  const inner = enclosedResult(result);
  const reference = issuedBy(receipt, result) ?? (inner === undefined ? undefined : issuedBy(receipt, inner));
  tally.results++;
  if (reference !== undefined) {
    tally.issuing++;
    return reference;
  }
  const forms = inner === undefined ? [result] : [inner, result];
  // A logger that cuts long values short leaves such a text.
  if (forms.some((form) => typeof form === 'string' && /^\s*\{\s*["']/.test(form))) {
    tally.unreadable = (tally.unreadable ?? 0) + 1;
    watch.firstUnreadable ??= place();
  }
  watch.hasPath ||= forms.some((form) => valueAt(form, receipt.reference) !== undefined);
  const { match, pending } = receipt;
  const isBare = (form: Json): boolean =>
    matchesPart(form, match!) && !(pending && matchesPart(form, pending)) && !referenceIn(receipt, form);
  if (match && forms.some(isBare)) {
    tally.bare++;
    tally.firstBare ??= place();
  }
  if (!watch.hasPath && tally.hint === undefined && tally.results <= 100) {
    const paths = leavesOf(forms[0]).map(({ path }) => path.join('.'));
    // A key with a number in it may be a customer's own.
    tally.hint = likely(
      tally.reference,
      paths.filter((path) => !/\d{3}/.test(path)),
    );
  }
  return undefined;
}

/** Counts the references that the logs issued, and whether each reached the customer in its turn. */
export function receiptCollector(spec: Spec): Collector {
  const counts: ReceiptCounts = { issued: 0, delivered: 0, sameTurn: 0, byTool: 0, byModel: 0 };
  const logs: LogAudit = { conversations: 0, formats: {}, saidTwice: 0, authorInferred: 0, misses: [] };
  const unlisted = new Map<string, number>();
  const watches = (spec.receipts ?? []).map((receipt): Watch => ({
    receipt,
    tally: { tool: receipt.tool, reference: pathText(receipt.reference), results: 0, issuing: 0, bare: 0 },
  }));
  const byTool = new Map<string, Watch[]>();

  function watchesOf(tool: string): Watch[] {
    const known = byTool.get(tool);
    if (known) return known;
    // A contract tells two tools of one name apart as `Agent.tool`, and a log does not.
    const found = watches.filter(({ receipt }) => receipt.tool === tool || receipt.tool.endsWith(`.${tool}`));
    if (byTool.size < MOST_TOOLS) byTool.set(tool, found);
    return found;
  }

  function issuesIn(conversation: Conversation): Iterable<Issue> {
    const issues = new Map<string, Issue>();
    let turn = 0;
    const place = (): LogPlace => placeIn(conversation, turn, maskerFor(conversation, spec));
    conversation.events.forEach((event, at) => {
      if (event.kind === 'customer') turn++;
      if (event.kind !== 'result') return;
      let result: Json | undefined;
      for (const watch of watchesOf(event.tool)) {
        // What a failed call returns is an error's text, whatever codes it quotes.
        if (event.isError) {
          watch.tally.results++;
          continue;
        }
        const reference = watched(watch, (result ??= parsedResult(event.result)), place);
        if (reference !== undefined && !issues.has(reference))
          issues.set(reference, { reference, tool: watch.receipt.tool, at, turn });
      }
    });
    return issues.values();
  }

  function addMiss(conversation: Conversation, { tool, reference, turn }: Issue, deliveredIn?: number): void {
    if (logs.misses.length >= MOST_MISSES) return void unlisted.set(tool, (unlisted.get(tool) ?? 0) + 1);
    const mask = maskerFor(conversation, spec);
    logs.misses.push({ ...placeIn(conversation, turn, mask), tool, reference: mask(reference), deliveredIn });
  }

  return {
    conversation(conversation) {
      logs.conversations++;
      logs.formats[conversation.format] = (logs.formats[conversation.format] ?? 0) + 1;
      for (const issue of watches.length > 0 ? issuesIn(conversation) : []) {
        const { turn, author, inferred, times } = deliveryOf(conversation.events, issue);
        counts.issued++;
        if (turn !== undefined) counts.delivered++;
        if (times > 1) logs.saidTwice++;
        if (inferred) logs.authorInferred++;
        if (author) counts[author === 'tool' ? 'byTool' : 'byModel']++;
        else addMiss(conversation, issue, turn);
      }
    },
    finish(audit, errors) {
      if (logs.conversations === 0) return;
      audit.receipts = { ...counts, sameTurn: counts.byTool + counts.byModel };
      audit.logs = { ...logs, tools: watches.map(({ tally }) => tally) };
      if (unlisted.size > 0) audit.logs.unlisted = Object.fromEntries(unlisted);
      for (const { tally, hasPath, firstUnreadable: first } of watches) {
        const { tool, reference, results, issuing, bare, unreadable = 0 } = tally;
        if (first) {
          errors.push({
            code: 'receipt-unreadable',
            message: `${tool} has ${count(unreadable, 'result')} with JSON that is cut short or not valid, so no reference was counted there. The first is in conversation ${first.conversation}, turn ${first.turn}, at ${first.file}:${first.line}. Save each result whole, as JSON.`,
          });
        }
        if (results === 0) tally.hint = [...byTool.keys()].find((name) => likeness(tool, name) > 1);
        else if (issuing > 0 || hasPath) delete tally.hint;
        else if (bare > 0) {
          const guess = tally.hint ? ` Did you mean "${tally.hint}"?` : '';
          errors.push({
            code: 'receipt-unreadable',
            message: `${spec.file}: ${tool} succeeded in the logs, and none of its results has "${reference}", so its receipts were not counted.${guess}`,
          });
        }
      }
    },
  };
}
