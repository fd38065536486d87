import type { Report } from '../model/report.js';
import { paintFor, PLAIN } from '../report/colour.js';
import { printable, printableJson } from '../report/printable.js';
import { formatErrors } from '../report/status.js';

export interface Settings {
  advice?: boolean;
  /** The file that the report goes to, if not to the standard output. */
  output?: string;
  /** Hides the secrets that the command saw in what the report does not hold: the lines of source. */
  redact?(text: string): string;
}

type Reporter = (report: Report, settings: Settings) => string | Promise<string>;

async function text(report: Report, { advice, output, redact = (line) => line }: Settings): Promise<string> {
  const [{ framer }, { formatText }] = await Promise.all([import('../report/frame.js'), import('../report/text.js')]);
  const paint = output ? PLAIN : paintFor(process.stdout, process.env);
  const frameOf = framer(report, { cwd: process.cwd(), paint, redact });
  return (output ? formatErrors(report) : '') + formatText(report, advice, { paint, frameOf });
}

async function review(report: Report, renderer: 'toHtml' | 'toMarkdown'): Promise<string> {
  const { documentOf, [renderer]: render } = await import('../report/review/index.js');
  return render(documentOf(report));
}

async function checkoutPaths(): Promise<(file: string) => string> {
  return (await import('../report/repository.js')).pathsFromCheckout(process.cwd(), process.env.GITHUB_WORKSPACE);
}

/** Each gives the whole of its output. It is loaded once there is a report, so that it never holds up a check. */
export const REPORTERS = {
  text,
  json: printableJson,
  junit: async (report) => (await import('../report/junit.js')).toJunit(report),
  sarif: async (report, { advice }) =>
    (await import('../report/sarif.js')).toSarif(report, await checkoutPaths(), advice),
  github: async (report, { advice }) =>
    (await import('../report/github.js')).toGithub(report, await checkoutPaths(), advice),
  html: (report) => review(report, 'toHtml'),
  // Markdown has no escape inside code, and this too may be printed in a CI log.
  markdown: async (report) => printable(await review(report, 'toMarkdown')),
} satisfies Record<string, Reporter>;

/** A name that is not known is a mistake, which is reported as text. */
export function reporterNamed(name: string): Reporter {
  return Object.hasOwn(REPORTERS, name) ? REPORTERS[name as keyof typeof REPORTERS] : REPORTERS.text;
}
