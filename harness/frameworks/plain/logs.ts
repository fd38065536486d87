import type { LogReader } from '../../model/log.js';
import { addResult, addUnread, NO_RESULT, NO_TEXT } from '../shared/messages.js';

/** The neutral form, for an agent whose logs are in no other. */
export const neutralLogs: LogReader = {
  format: 'neutral',
  rank: 20,
  recognises: ({ kind, text, tool, result }) =>
    kind === 'result'
      ? tool !== undefined || result !== undefined
      : (kind === 'customer' || kind === 'agent') && text !== undefined,
  read({ kind, text, author, tool, result, args }, entries) {
    if (kind === 'result') {
      if (result === undefined) addUnread(entries, NO_RESULT);
      else addResult(entries, undefined, tool, result, args);
      return;
    }
    if (typeof text !== 'string') addUnread(entries, NO_TEXT);
    const said = typeof text === 'string' ? text : '';
    const writer = author === 'tool' || author === 'model' ? author : undefined;
    entries.push(kind === 'customer' ? { kind, text: said } : { kind: 'agent', text: said, author: writer });
  },
};
