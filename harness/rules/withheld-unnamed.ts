import { firstOfEach } from '../json/lists.js';
import { overlaps, pathText, valueAt } from '../json/path.js';
import { isObject, textsIn } from '../json/values.js';
import { shows } from '../match/shows.js';
import { sentPlace } from './shared/effects.js';
import { deliveries } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';

export const withheldUnnamed: Rule<'withheld-unnamed'> = {
  id: 'withheld-unnamed',
  severity: 'error',
  description: 'The desk may ask for a secret again.',
  needs: 'paths',
  check(evidence) {
    const { withheld } = evidence.spec.handoff;
    if (withheld === undefined) return [];
    const unnamed = deliveries(evidence).flatMap((path) => {
      const list = valueAt(path.handoff.package, withheld);
      const names = [...textsIn(list), ...(isObject(list) ? Object.keys(list) : [])];
      const isNamed = (key: string): boolean =>
        names.some((name) => overlaps(name, key) || shows(name, key.split('.').at(-1)!, true));
      const missing = path.secretKeys.filter(
        (key) => !isNamed(key) && !path.leaks.some(({ secret }) => secret === key),
      );
      return missing.map((key) => ({ key, path, hasList: list !== undefined }));
    });
    return firstOfEach(unnamed, ({ key }) => key).map(({ key, path, hasList }) => ({
      fact: key,
      journey: path.journey,
      place: sentPlace(evidence, path),
      harm: `The ${recipient(evidence)} is not told that ${key} was collected and withheld, so it may ask the customer for it again.`,
      details: [['missing', hasList ? undefined : `the package has no ${pathText(withheld)}`]],
      fix: `Add the name ${key} to ${pathText(withheld)}.`,
    }));
  },
};
