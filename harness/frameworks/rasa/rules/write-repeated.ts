import { firstOfEach, unique } from '../../../json/lists.js';
import { basis } from '../../../rules/shared/declared.js';
import { at, columns, originPlace } from '../../../rules/shared/places.js';
import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { RasaScan, RepeatedWrite } from '../scan/types.js';
import { isSameField, refusedInRuns } from './shared/refusals.js';

const harmOf = (by: string, key: string): string =>
  `${by} writes ${key} when it already has a value, and it can be written only once, so the write fails and the old value stays.`;
const fixOf = (key: string): string => `Declare ${key} mutable or in a skill, or write it only while it is empty.`;

function draftOf({ key, first, again, isCertain, isSameValue, version }: RepeatedWrite): Draft {
  const { by, file, line } = again[0]!;
  const places = unique(again.map((write) => columns(at(write), write.by)));
  return {
    fact: key,
    place: { file, line },
    uncertain: !isCertain || isSameValue || version === undefined,
    harm: isCertain
      ? harmOf(by, key)
      : `${by} may write ${key} when it already has a value, and it can be written only once, so the write would fail and the old value stay.`,
    details: [
      ['first set', columns(at(first), first.by)],
      ...places.map((place, index): [string, string] => [index === 0 ? 'then' : 'also', place]),
      version ? ['engine', version] : ['unknown', "the engine's version is not pinned, and an old one allows this"],
      basis(isSameValue),
    ],
    fix: first.by === 'initial_value' ? `Remove the initial value of ${key}, or declare it mutable.` : fixOf(key),
  };
}

export const writeRepeated: Rule<'write-repeated', RasaScan> = {
  id: 'write-repeated',
  severity: 'error',
  description: 'The second write fails, and the old value stays.',
  needs: 'scan',
  check(evidence) {
    const scanned = evidence.scan.declared.repeated ?? [];
    const seen = refusedInRuns(evidence).filter(({ cause }) => cause === 'write-once');
    const unscanned = firstOfEach(seen, ({ key }) => key).filter(
      ({ key }) => !scanned.some((each) => isSameField(each.key, key)),
    );
    return [
      ...scanned.map((repeat) => ({
        ...draftOf(repeat),
        journey: seen.find(({ key }) => isSameField(repeat.key, key))?.journey,
      })),
      ...unscanned.map(({ key, tool, journey }): Draft => ({
        ...{ fact: key, journey, place: originPlace(evidence, key, { kind: 'tool', tool }) },
        // The run does not say whether the value was the same, which the engine may allow.
        uncertain: true,
        harm: harmOf(tool, key),
        details: [['unless', 'it is the same value: that the engine refuses that too is inferred, not documented']],
        fix: fixOf(key),
      })),
    ];
  },
};
