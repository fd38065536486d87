import { isUnder } from '../../json/path.js';
import type { Evidence } from '../../model/evidence.js';
import { covers } from '../../notation/fact-name.js';
import type { Sighting } from '../../rules/shared/questions.js';

/** The graph did not give the transfer the fact, or the key that it was saved to. */
export function explainLoss(
  _: Evidence,
  { path: { ungiven = [], accounts }, question: { fact } }: Sighting,
): [cause: string, fix: string] | undefined {
  const copies = accounts.flatMap((account) => (covers(fact, account.fact) ? account.copies : []));
  const found = ungiven.find((each) =>
    [fact, ...copies].some((name) => isUnder(name, each.fact) || covers(each.fact, name)),
  );
  return found && [found.cause, found.fix];
}
