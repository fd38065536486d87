/** A date, an amount or a phone number in a text, and how it compares with a value by its fairest reading. */
export interface Mention {
  text: string;
  reads: 'same' | 'part' | 'other';
}
