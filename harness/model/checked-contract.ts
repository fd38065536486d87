import type {
  AgentSource,
  CallStep,
  Contract,
  Ignore,
  OwnField,
  OutletKind,
  Question,
  Script,
  Wording,
  WrittenStep,
} from './contract.js';
import type { Severity } from './report.js';

/** What deskcheck has. `ownFields` lists each field that one framework takes, as `framework.field`. */
interface Names {
  rules: string[];
  ownFields: string[];
}

/** `NoInfer`, for compilers before 5.4 too. */
type NotInferred<T> = [T][T extends unknown ? 0 : never];

/** A name that the compiler knows only as a `string` may be right, and is left for the check itself to judge. */
type Among<Given extends string, Known extends string> = string extends Given
  ? string
  : Given extends Known
    ? Given
    : NotInferred<Known>;

type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;
type Without<Key extends PropertyKey> = { [Each in Key]?: undefined };
type OnlyOne<Union, All = Union> = Union extends unknown ? Union & Without<Exclude<KeyOfAny<All>, keyof Union>> : never;

type CheckedOutlet = OnlyOne<OutletKind> & { optional?: boolean };

type FieldOf<Taken, Framework extends string> = Taken extends `${Framework}.${infer Field}` ? Field : never;
type Foreign<Known extends Names, Framework extends string> = Exclude<
  OwnField,
  FieldOf<Known['ownFields'][number], Framework>
>;

/** A field that is left out is refused where it is written, and a value of the type `Step` still fits. */
type Steps<Field extends string> = readonly WrittenStep<Omit<CallStep, Field>>[];
type Journey<Field extends string> =
  Steps<Field> | (Partial<Pick<Script, 'start' | 'backend'>> & { steps: Steps<Field> });

/** A contract whose names the compiler checks. It infers all but `Known` from the contract itself. */
export interface CheckedContract<
  Known extends Names,
  Framework extends string,
  Rule extends string,
  Asked extends string,
  Promised extends string,
> extends Omit<Contract, 'agent' | 'journeys' | 'handoff' | 'questions' | 'wording' | 'rules' | 'ignore'> {
  agent: AgentSource<Framework> & Without<Foreign<Known, Framework> & keyof AgentSource>;
  journeys?: Record<string, Journey<Foreign<Known, Framework>>>;
  handoff?: Omit<NonNullable<Contract['handoff']>, 'package'> & {
    /** The desk's outlets. Without any, the desk is what the transfer sends to. */
    package?: CheckedOutlet | readonly CheckedOutlet[];
  };
  questions?: { [Id in Asked]?: Question };
  wording?: Record<
    string,
    Omit<Wording, 'promises'> & {
      /** What the customer is told they need not repeat. Required for `before`. */
      promises?: 'everything' | readonly Among<Promised, Asked>[];
    }
  >;
  rules?: { [Id in Rule]?: Id extends Among<Id, Known['rules'][number]> ? Severity | 'off' : never };
  ignore?: readonly (Omit<Ignore, 'rule'> & { rule: Among<Rule, Known['rules'][number]> })[];
}
