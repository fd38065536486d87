import { unique } from '../../json/lists.js';

export type State = Record<string, unknown>;

const MAX_GUESSES = 12;

/** Stands for any value that is set, however deep the code looks into it. */
const anything: unknown = new Proxy(() => {}, {
  get: (_, key) => (key === 'then' ? undefined : typeof key === 'symbol' ? () => 1 : anything),
  apply: () => true,
});

/**
 * Every tool that `list` can offer, by name. It may offer one only once a key is set, so it is also asked with the keys
 * that it reads set, unset, and equal to each text in its `source`. What it writes meanwhile is thrown away.
 */
export async function everOffered<T>(
  list: (state: State) => Promise<[string, T][]>,
  state: State,
  source: string,
): Promise<Map<string, T>> {
  const found = new Map<string, T>();
  let reads = 0;
  const ask = async (read: (key: string) => unknown): Promise<void> => {
    const get = (own: State, key: string | symbol): unknown =>
      typeof key === 'symbol' || key in own ? own[key as string] : (reads++, read(key));
    const has = (own: State, key: string | symbol): boolean => get(own, key) !== undefined;
    // It may need a server, or a value that was not guessed.
    const offered = await list(new Proxy({}, { get, has })).catch(() => []);
    for (const [name, tool] of offered) if (!found.has(name)) found.set(name, tool);
  };
  await ask((key) => state[key]);
  if (reads === 0) return found;
  const texts = unique([...source.matchAll(/(["'`])([\w .:-]+)\1/g)].map(([, , text]) => text));
  for (const guess of [true, anything, undefined, ...texts.slice(0, MAX_GUESSES)]) {
    await ask((key) => state[key] || guess);
    await ask(() => guess);
  }
  return found;
}

/** A shallow copy of the session, taken without counting as reads. */
export function unread(state: State): State {
  return Object.defineProperties({}, Object.getOwnPropertyDescriptors(state));
}
