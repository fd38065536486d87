import { isUnder } from '../../json/path.js';
import { covers } from '../../notation/fact-name.js';
import type { Sighting } from './questions.js';

/** Why the SDK did not give the transfer a question's fact, or the key that it was saved to. */
export function explainUngiven({
  path,
  question: { fact },
  verdict: { went },
}: Sighting): [cause: string, fix: string] | undefined {
  const copies = path.accounts.flatMap((account) => (covers(fact, account.fact) ? account.copies : []));
  const names = [fact, ...copies, ...(went?.fate === 'saved' ? [went.to] : [])];
  const found = path.ungiven?.find((each) => names.some((name) => isUnder(name, each.fact) || covers(each.fact, name)));
  return found && [found.cause, found.fix];
}
