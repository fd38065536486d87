import type { SecretReview } from '../../../model/review.js';
import { code, names, NOT_MEASURED, paragraph, section, table, unmeasured } from '../blocks.js';
import type { Section, Status, Text } from '../document.js';

export const SECRET_STATUS: Record<SecretReview['state'], Status> = {
  leaked: { tone: 'bad', label: 'Leaked' },
  exposed: { tone: 'warn', label: 'At risk' },
  untested: NOT_MEASURED,
  kept: { tone: 'good', label: 'Kept' },
};

function detailOf({ state, where, reveals }: SecretReview): Text {
  if (state === 'leaked') return ['It can be recovered from ', ...names(where), '.'];
  if (state === 'exposed') return ['It reaches the desk if the model writes it in ', ...names(where), '.'];
  if (state === 'untested') return 'No journey had a value for it and then handed off.';
  return reveals.length > 0
    ? ['Never shown whole. The contract lets part of it show in ', ...names(reveals), '.']
    : 'Not in the package, on the screen or in speech.';
}

export function secretsSection(secrets: SecretReview[]): Section {
  const order = Object.keys(SECRET_STATUS);
  return section(
    'Secrets',
    secrets.length === 0
      ? unmeasured('The contract names no secrets, so none was looked for.')
      : paragraph('These must not reach the desk. This page names them, and never holds their values.'),
    table(
      ['Secret', 'Result', 'Detail'],
      secrets.toSorted((a, b) => order.indexOf(a.state) - order.indexOf(b.state)),
      (entry) => [code(entry.secret), SECRET_STATUS[entry.state], detailOf(entry)],
    ),
  );
}
