// What the names in a call of an unknown client, and of its settings, suggest.
import { phraseOf, wordsOf } from '../text/words.js';

const TEXTS: [name: RegExp, make: (slug: string) => string][] = [
  [/\b(database|postgres|mongo\w*|redis|db) (\w+ )?ur[li]$/, (slug) => `postgres://${slug}.example/test`],
  [/\b(ur[li]|endpoint|webhook|origin|base|href|link)$/, (slug) => `https://${slug}.example`],
  [/\b(host|hostname|domain)$/, (slug) => `${slug}.example`],
  [/\b(dir|directory|folder|path|file|file ?name)$/, (slug) => slug],
  [/\b(time ?zone|tz)$/, () => 'UTC'],
  [/\b(at|date|timestamp)$/, () => '2026-01-15T09:00:00.000Z'],
  [/\b(s?id|uuid|jid|(user|session|conversation|thread) key)$/, (slug) => `${slug}-1`],
  // A credential's own name would make its address look like a login.
  [
    /\b((api|secret|private|service|access|role|anon|encryption|auth) key|token|secret|password|pass|signature)$/,
    (slug) => `dummy${slug.replace(/[aeiou-]/g, '').slice(0, 8)}`,
  ],
];
const SETTINGS: typeof TEXTS = [
  [/\b(port|limit|ms|seconds|minutes|timeout|ttl|max|size|retries)\b/, () => '1000'],
  [/\baccount sid$/, () => 'ACtest'],
  [/\be?mail( \w+)?$/, (slug) => `${slug}@example.com`],
  [/\b(number|phone)$/, () => '+12025550199'],
  [/\b(json|credentials)$/, () => '{}'],
];
const LEFT_UNSET =
  /^(node env|ci|tz|home|path|pwd|vercel.*|next runtime|jest.*|vitest.*)$|\b(mock\w*|dry|debug|demo|fake|skip|disabled?|sandbox|simulat\w*|test|dev|proxy|level)\b/;

const slugOf = (name: string): string => wordsOf(name).join('-');

/** A text that a member of this name could hold, where code would parse it or look something up by it. */
export function textFor(name: string): string | undefined {
  const words = phraseOf(name);
  return TEXTS.find(([kind]) => kind.test(words))?.[1](slugOf(name).replace(/-(base-)?ur[li]$/, ''));
}

/** A dummy value of an environment variable. A switch that would turn the real work off stays unset. */
export function settingFor(name: string): string | undefined {
  const words = phraseOf(name);
  if (LEFT_UNSET.test(words) && !/\b(key|token|url)$/.test(words)) return undefined;
  if (/\benabled?\b/.test(words)) return 'true';
  return SETTINGS.find(([kind]) => kind.test(words))?.[1](slugOf(name)) ?? textFor(name) ?? slugOf(name);
}

/** Whether a call gives a client, and its arguments are therefore settings. */
export function makesAClient(method: string, first: unknown): boolean {
  const isSettings =
    typeof first === 'object' && Object.keys(first ?? {}).some((key) => /^(base_?url|headers|timeout)$/i.test(key));
  return (
    /^(create|get|init\w*|connect|make|with|use) \w/.test(phraseOf(method)) ||
    method === 'model' ||
    (method === 'create' && isSettings)
  );
}

/** Whether what a call gives is surely a client or a response, though an `async` function may return it as if it were work. */
export const onlyBuilds = (path: string): boolean =>
  /\b(create|init\w*|make) (\w+ )*(client|transport|connection|pool|instance|app|server|logger)$|\bresponse (json|redirect)$/.test(
    phraseOf(path),
  );

/** Whether a call keeps its callback for later. */
export const listens = (method: string): boolean =>
  /^(on|once|off|use|subscribe|listen)$|^on[A-Z]|Listener$|Callback$/.test(method);

/** Whether a client reports a failure in what it returns, and throws nothing. */
export const returnsErrors = (target: string): boolean =>
  /supabase|resend|\bfrom\(\w+\)\.(insert|update|upsert)|\brpc\(/i.test(target);

/** Whether a method only turns its object into another form of the same data. */
export const reshapes = (method: string): boolean =>
  /^(trim\w*|to(Lower|Upper|Locale|Fixed|ISO|Date|Object|Array|String|Hex)\w*|slice|sub(str|string)|replace(All)?|split|pad\w+|normalize|charAt|at|reverse|flat|concat|(starts|ends)With|includes|indexOf|getTime|valueOf|pop|shift)$/.test(
    method,
  );

/** Whether a method reads a request that was handed to the code. */
export const readsARequest = (method: string): boolean =>
  /^(json|text|formData|arrayBuffer|valid|get|param|query|header|entries|clone)$/.test(method);

/** Whether a text is one that a run made up for an id, or is the text of a stand-in that is named as one. */
export const isMadeUpId = (text: string): boolean => /^[a-z-]*(id|key)-1$|^\[[^\]]*(id|Id|ID)(\(\))?\]$/.test(text);
