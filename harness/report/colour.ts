const CODES = { error: '1;31', warning: '1;33', advice: '1;36', good: '1;32', faint: '2' };

export type Paint = (tone: keyof typeof CODES, text: string) => string;

export const PLAIN: Paint = (_, text) => text;

/** `NO_COLOR` outranks `FORCE_COLOR`, which outranks what the stream is. */
export function paintFor({ isTTY }: { isTTY?: boolean }, { NO_COLOR, FORCE_COLOR, TERM }: NodeJS.ProcessEnv): Paint {
  const isWanted = FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : isTTY && TERM !== 'dumb';
  return isWanted && !NO_COLOR ? (tone, text) => `\u001b[${CODES[tone]}m${text}\u001b[0m` : PLAIN;
}
