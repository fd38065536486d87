const CAUSES: [sign: RegExp, cause: string][] = [
  [/^\s*```/, 'a Markdown fence'],
  [/^\s*(\/\/|\/\*|#)/m, 'a comment'],
  [/[:[,]\s*-?(NaN|Infinity)\b/, 'NaN or Infinity'],
  [/,\s*[}\]]|,\s*$/, 'a comma with nothing after it'],
  [/\}\r\{/, 'lines that end in CR alone'],
  [/^[\s[]*\{\s*'/, 'single quotes, as Python prints'],
];

/** What follows "is not valid JSON" if a usual cause is to be seen outside the text's strings. */
export function whyNotJson(text: string): string {
  const bare = text.replace(/\\./g, '').replace(/"[^"]*"/g, '""');
  const [, cause] = CAUSES.find(([sign]) => sign.test(bare)) ?? [];
  return cause ? ` (it has ${cause})` : '';
}
