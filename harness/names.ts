import * as frameworks from './frameworks/all.js';
import { rules } from './rules/all.js';

type Taken<Framework> = Framework extends {
  name: infer Name extends string;
  fields: readonly (infer Field extends string)[];
}
  ? `${Name}.${Field}`
  : never;

declare function takenBy<Framework>(framework: Framework): Taken<Framework>[];

/**
 * What a contract may name, for the types of `defineContract`. Nothing loads this module. Its types are inferred, so its
 * declaration lists the names themselves, and a user's compiler need not read the rest of the source.
 */
export const names = {
  rules: rules.map(({ id }) => id),
  frameworks: Object.values(frameworks).map(({ name }) => name),
  ownFields: Object.values(frameworks).flatMap((framework) => takenBy(framework)),
};
