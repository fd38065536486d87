import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { Report } from '../model/report.js';
import { emptyReport, EXIT_STATUS, toCheckError } from '../report/status.js';
import { formatErrors } from '../report/text.js';
import { writeWhole } from '../store/stored-file.js';
import { HELP, parseArguments, type Arguments } from './arguments.js';
import { showProgress } from './progress.js';
import { reporterNamed } from './reporters.js';

async function run({ command, targets, update, runs, seed, store, contract, mistake }: Arguments): Promise<Report> {
  if (mistake) throw mistake;
  if (command === 'audit') return (await import('../audit/index.js')).audit({ paths: targets, contract });
  if (command === 'scan') return (await import('../first-look.js')).scan({ dir: targets[0], stores: store });
  if (command === 'init') return (await import('../first-look.js')).init({ dir: targets[0] });
  const commands = await import('../check.js');
  const progress = showProgress(process.stderr);
  const options = { contracts: targets, update, runs, seed, onProgress: progress.update };
  return commands[command as 'check' | 'approve' | 'mutate'](options).finally(progress.clear);
}

async function print(report: Report, args: Arguments): Promise<void> {
  const { reporter, output } = args;
  const text = await reporterNamed(reporter)(report, args);
  if (reporter !== 'json' || output) process.stderr.write(formatErrors(report));
  if (output) writeWhole(resolve(output), output, text);
  else process.stdout.write(text);
}

/** Runs a command line, and gives its exit status. */
export async function main(argv: string[]): Promise<number> {
  const args = parseArguments(argv);
  if (args.help || args.version || args.command === 'help') {
    const { version } = createRequire(import.meta.url)('deskcheck/package.json') as { version: string };
    process.stdout.write(args.version ? `${version}\n` : HELP);
    return 0;
  }
  try {
    const report = await run(args);
    await print(report, args);
    return EXIT_STATUS[report.status];
  } catch (error) {
    // Nothing goes to the file now, and a page that was meant for one is no use on a terminal.
    const reporter = args.output && args.reporter !== 'json' ? 'text' : args.reporter;
    await print(
      { ...emptyReport(args.command), errors: [toCheckError(error)] },
      { ...args, reporter, output: undefined },
    );
    return EXIT_STATUS.incomplete;
  }
}
