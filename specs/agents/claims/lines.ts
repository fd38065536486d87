/** A caller writes a reference down, so it is read one character at a time. */
function spelledOut(reference: string): string {
  return reference
    .split('-')
    .map((part) => [...part].join(' '))
    .join(', ');
}

export function filed(reference: string): string {
  return `Your claim is filed. Its reference is ${spelledOut(reference)}.`;
}

export const pending = 'Your claim is not filed yet. It is in the queue, and I will not send it twice.';
export const refused = 'I could not file this claim, so there is no reference for it.';
