import type { Report } from '../model/report.js';
import { formatErrors, formatText } from '../report/text.js';

interface Settings {
  advice?: boolean;
  /** The file that the report goes to, if not to the standard output. */
  output?: string;
}

type Reporter = (report: Report, settings: Settings) => string | Promise<string>;

async function review(report: Report, renderer: 'toHtml' | 'toMarkdown'): Promise<string> {
  const { documentOf, [renderer]: render } = await import('../report/review/index.js');
  return render(documentOf(report));
}

/** Each gives the whole of its output. One that the default command does not need is loaded when it is asked for. */
export const REPORTERS = {
  text: (report, { advice, output }) => (output ? formatErrors(report) : '') + formatText(report, advice),
  json: (report) => `${JSON.stringify(report, null, 2)}\n`,
  html: (report) => review(report, 'toHtml'),
  markdown: (report) => review(report, 'toMarkdown'),
} satisfies Record<string, Reporter>;

/** A name that is not known is a mistake, which is reported as text. */
export function reporterNamed(name: string): Reporter {
  return Object.hasOwn(REPORTERS, name) ? REPORTERS[name as keyof typeof REPORTERS] : REPORTERS.text;
}
