// Compares phone numbers. It is loaded only when a fact is a number that the package does not copy.
import { parsePhoneNumberFromString as parse } from 'libphonenumber-js/min';
import { MASK } from './formats.js';
import type { Mention } from './mention.js';

const PHONE = /\+?\(?\d[\d ().-]{4,}\d/g;

const digitsOf = (text: string): string => text.replace(/\D/g, '');

/** Whether `other` is this international number, in that form or as it is dialled in its own country. */
function isFormOf(international: string, other: string): boolean {
  const number = parse(`+${digitsOf(international).replace(/^00/, '')}`);
  // A number that is made up for a test may be of no country's length, and then only its digits can be compared.
  if (!number?.isPossible()) {
    const [whole, national] = [digitsOf(international), digitsOf(other).replace(/^0/, '')];
    return (
      international.startsWith('+') &&
      !other.startsWith('+') &&
      whole.endsWith(national) &&
      whole.length - national.length <= 3
    );
  }
  const forms = [other, `+${digitsOf(other).replace(/^00/, '')}`];
  return forms.some((form) => parse(form, { defaultCallingCode: number.countryCallingCode })?.number === number.number);
}

/** The parser forgives the zero in "+33 0639…", and a dialler does not. People write one that is not dialled as "(0)". */
function keepsTrunkZero(text: string): boolean {
  const number = text.startsWith('+') && !text.includes('(0)') ? parse(text) : undefined;
  return number !== undefined && digitsOf(text) === `${number.countryCallingCode}0${number.nationalNumber}`;
}

/** A national number names no country, so it is the same as an international one if it would be in that one's country. */
function isSamePhone(shown: string, given: string): boolean {
  return !keepsTrunkZero(shown) && (isFormOf(shown, given) || isFormOf(given, shown));
}

/** What compares the phone numbers in a text with a value. */
export function phoneReader(value: string): (text: string) => Mention[] {
  return (text) =>
    [...text.matchAll(PHONE)].flatMap(({ 0: found, index }): Mention[] => {
      // Other digits may stand beside the number, so each run of its groups is tried.
      const groups = found.split(' ');
      const runs = groups.flatMap((_, from) =>
        groups.slice(from).map((__, to) => groups.slice(from, from + to + 1).join(' ')),
      );
      const fair = found.startsWith('+') ? runs.filter((run) => run.startsWith('+')) : runs;
      if (fair.some((run) => digitsOf(run) === digitsOf(value) || isSamePhone(run, value)))
        return [{ text: found, reads: 'same' }];
      const isMasked = MASK.test(text.slice(Math.max(0, index - 4), index + found.length + 4));
      return digitsOf(found).length < 7 || isMasked ? [] : [{ text: found, reads: 'other' }];
    });
}
