import type { LogReader } from '../../model/log.js';
import { addResult } from '../shared/messages.js';

/** The neutral form, for an agent whose logs are in no other. */
export const neutralLogs: LogReader = {
  format: 'neutral',
  recognises: ({ kind, text, tool }) =>
    kind === 'result'
      ? typeof tool === 'string'
      : (kind === 'customer' || kind === 'agent') && typeof text === 'string',
  read(event, entries) {
    const { kind, author } = event;
    const text = event.text as string;
    if (kind === 'result') addResult(entries, undefined, event.tool, event.result, event.args);
    else if (kind === 'customer') entries.push({ kind, text });
    else entries.push({ kind: 'agent', text, author: author === 'tool' || author === 'model' ? author : undefined });
  },
};
