import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { Report } from '../model/report.js';
import { emptyReport, EXIT_STATUS, toCheckError } from '../report/status.js';
import { formatErrors, formatText } from '../report/text.js';
import { writeWhole } from '../store/stored-file.js';
import { HELP, parseArguments, type Arguments } from './arguments.js';

async function run({ command, targets, update, mistake }: Arguments): Promise<Report> {
  if (mistake) throw mistake;
  const { check, approve, scan } = await import('../check.js');
  if (command === 'scan') return scan({ dir: targets[0] });
  return command === 'check' ? check({ contracts: targets, update }) : approve({ contracts: targets });
}

function print(report: Report, { reporter, output, advice }: Arguments): void {
  const text = reporter === 'json' ? `${JSON.stringify(report, null, 2)}\n` : formatText(report, advice);
  if (reporter !== 'json' || output) process.stderr.write(formatErrors(report));
  if (output) writeWhole(resolve(output), output, reporter === 'json' ? text : formatErrors(report) + text);
  else process.stdout.write(text);
}

/** Runs a command line, and gives its exit status. */
export async function main(argv: string[]): Promise<number> {
  const args = parseArguments(argv);
  if (args.help || args.version || args.command === 'help') {
    const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };
    process.stdout.write(args.version ? `${version}\n` : HELP);
    return 0;
  }
  try {
    const report = await run(args);
    print(report, args);
    return EXIT_STATUS[report.status];
  } catch (error) {
    print({ ...emptyReport(args.command), errors: [toCheckError(error)] }, { ...args, output: undefined });
    return EXIT_STATUS.incomplete;
  }
}
