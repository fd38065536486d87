import { namesAPermission } from '../../guess/keys.js';
import type { SourceEvidence } from '../../model/evidence.js';
import { at, columns } from './places.js';
import type { Draft } from './rule.js';

type Details = NonNullable<Draft['details']>;

/** Ends a finding's evidence where the rule behind it is not documented. */
export function basis(isInferred: boolean | undefined): Details[number] {
  return ['basis', isInferred ? 'this engine rule is inferred, not documented' : undefined];
}

/** Where a key is declared, and the setting that failed to declare or open it. */
export function aboutField({ scan: { declared } }: SourceEvidence, key: string): Details {
  const field = declared?.fields.find((each) => each.key === key);
  const setting = declared?.ignored.find((each) => each.key === key);
  return [
    ['declared', field && columns(at(field), field.isClosedToModel ? 'where the model may not set it' : undefined)],
    ['because', setting && columns(setting.what, at(setting))],
  ];
}

/** The start of a fix for a key with no writer. */
export function waysToWrite({ scan: { declared } }: SourceEvidence, key: string): string {
  const field = declared?.fields.find((each) => each.key === key);
  if (!field) return `Declare ${key} and write it`;
  // A model that may set a permission grants it to whoever asks.
  if (namesAPermission(key)) return `Have a tool write ${key}`;
  return `Have a tool write ${key}, ${field.isClosedToModel ? 'move it to where the model may set it' : 'let the model set it'}`;
}
