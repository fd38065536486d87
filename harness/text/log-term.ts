/** A log's word for a kind of thing. Any other text may be a customer's, so it is never quoted. */
const TERM = /^(?!.*\d{3})[A-Za-z][\w.:/-]{0,39}$/;

/** What follows a complaint about a log to name the role, type or key at fault: ` (role "caller")`. */
export function logTerm(field: string, value: unknown): string {
  return typeof value === 'string' && TERM.test(value) ? ` (${field} "${value}")` : '';
}
