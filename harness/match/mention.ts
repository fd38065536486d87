/** A value of some kind in a text, such as a date or an amount, and how it compares with a value by its fairest reading. */
export interface Mention {
  text: string;
  reads: 'same' | 'part' | 'other';
}
