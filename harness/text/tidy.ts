/** What an editor changes unseen is no change to what is said, and needs no new approval. */
export function tidy(text: string): string {
  return text
    .normalize()
    .replace(/[^\S\n]+/g, ' ')
    .replace(/ ?\n ?/g, '\n')
    .trim();
}
