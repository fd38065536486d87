// Compares phone numbers. It is loaded only when a fact is a number that the package does not copy.
import { parsePhoneNumberFromString as parse } from 'libphonenumber-js/min';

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
export function isSamePhone(shown: string, given: string): boolean {
  return !keepsTrunkZero(shown) && (isFormOf(shown, given) || isFormOf(given, shown));
}
