import type { RepeatedWrite } from '../model/scan.js';
import { unique } from '../value/text.js';
import { basis } from './shared/declared.js';
import { at, columns } from './shared/places.js';
import type { Draft, Rule } from './shared/rule.js';

function draftOf({ key, first, again, isCertain, isSameValue, version }: RepeatedWrite): Draft {
  const { by, file, line } = again[0]!;
  const places = unique(again.map((write) => columns(at(write), write.by)));
  return {
    fact: key,
    place: { file, line },
    uncertain: !isCertain || isSameValue || version === undefined,
    harm: isCertain
      ? `${by} writes ${key} when it already has a value, and it can be written only once, so the write fails and the old value stays.`
      : `${by} may write ${key} when it already has a value, and it can be written only once, so the write would fail and the old value stay.`,
    details: [
      ['first set', columns(at(first), first.by)],
      ...places.map((place): [string, string] => ['then', place]),
      version ? ['engine', version] : ['unknown', "the engine's version is not pinned, and an old one allows this"],
      basis(isSameValue),
    ],
    fix:
      first.by === 'initial_value'
        ? `Remove the initial value of ${key}, or declare it mutable.`
        : `Declare ${key} mutable or in a skill, or write it only while it is empty.`,
  };
}

export const writeRepeated: Rule = {
  id: 'write-repeated',
  severity: 'error',
  needs: 'scan',
  check: ({ scan }) => (scan.declared?.repeated ?? []).map(draftOf),
};
