/** The length of a card number that has up to two separators after every digit. */
const LONGEST_CARD = 60;

/** Whether a text is a number with a card's length and checksum. */
export function passesLuhn(text: string): boolean {
  if (text.length < 13 || text.length > LONGEST_CARD) return false;
  const digits = [...text.replace(/[ -]/g, '')].reverse().map(Number);
  const sum = digits.reduce(
    (total, digit, at) => total + (at % 2 ? ((digit * 2) % 10) + Math.floor(digit / 5) : digit),
    0,
  );
  return digits.length >= 13 && digits.length <= 19 && sum % 10 === 0;
}
