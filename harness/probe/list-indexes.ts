/** A name without its list indexes, so that `attempts.0.what` and `attempts.3.what` are one. */
export function withoutIndexes(name: string): string {
  return name.includes('.') ? name.replace(/\.\d+(?=\.|\)|$)/g, '.#') : name;
}
