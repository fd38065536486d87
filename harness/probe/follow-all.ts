import type { Scalar } from '../model/json.js';
import type { Subject } from './alter.js';
import { followCommonSource, piecesOf } from './common-source.js';
import { follow, type Flow } from './follow.js';
import { flowsInGroup } from './group-testing.js';
import type { Replayer } from './replayer.js';
import { fieldsShowing } from './showing.js';

/** Follows each value. A replay costs as much as the session is large, so a large session is altered in groups. */
export async function followAll(replayer: Replayer, subjects: Subject[], scope = ''): Promise<Flow[]> {
  const found = await flowsInGroup(
    replayer,
    subjects.filter(({ fact }) => !fact.tool),
    scope,
  );
  // A value that moved nothing may still reach the package through a source that both share. That is worth testing only
  // if the package shows it, and it is too distinctive to be there by chance.
  const mayShareSource = ({ fact, version: { value } }: Subject): boolean =>
    (fact.path.length === 1 || String(value).length >= 4) &&
    typeof value !== 'boolean' &&
    [fieldsShowing, piecesOf].some((fieldsFor) => fieldsFor(replayer.base.fields, value, scope).length > 0);
  const bySource = new Map<Scalar, Promise<Flow>>();
  return Promise.all(
    subjects.map((subject) => {
      const { value } = subject.version;
      const known = found.get(subject.version);
      if (!known) return follow(replayer, subject, scope);
      if (!known.isInert) return known;
      if (!bySource.has(value) && mayShareSource(subject))
        bySource.set(
          value,
          followCommonSource(replayer, subject, scope).then((viaSource) => viaSource ?? known),
        );
      return bySource.get(value) ?? known;
    }),
  );
}
