import { resolve } from 'node:path';
import type { Redactor } from '../match/redact.js';
import type { Report } from '../model/report.js';
import { emptyReport, EXIT_STATUS, formatErrors, toCheckError } from '../report/status.js';
import { writeWhole } from '../store/stored-file.js';
import { ownVersion } from '../system/home.js';
import { expectShortRun } from '../system/short-run.js';
import { parseArguments, type Arguments } from './arguments.js';
import { helpFor } from './help.js';
import { showProgress } from './progress.js';
import { reporterNamed, type Settings } from './reporters.js';

const ON_CONTRACTS = {
  check: async () => (await import('../commands/check.js')).check,
  approve: async () => (await import('../commands/approve.js')).approve,
  mutate: async () => (await import('../commands/mutate.js')).mutate,
};

async function run(args: Arguments, onRedactor: (redactor: Redactor) => void): Promise<Report> {
  const { command, targets, update, runs, seed, store, contract, journey, mistake } = args;
  if (mistake) throw mistake;
  const holding = { update, baseline: !args['no-baseline'], writesBaseline: args['write-baseline'] };
  if (command === 'audit')
    return (await import('../commands/audit/index.js')).audit({ paths: targets, contract, journey });
  if (command === 'scan')
    return (await import('../commands/scan/index.js')).scan({ dir: targets[0], stores: store, ...holding });
  const progress = showProgress(process.stderr);
  if (command === 'init')
    return (await import('../commands/init/index.js'))
      .init({ dir: targets[0], onProgress: progress.update })
      .finally(progress.clear);
  const onContracts = await ON_CONTRACTS[command as keyof typeof ON_CONTRACTS]();
  expectShortRun();
  const options = { contracts: targets, ...holding, runs, seed, onProgress: progress.update, onRedactor };
  return onContracts(options).finally(progress.clear);
}

async function print(report: Report, args: Arguments & Settings): Promise<void> {
  const { reporter, output } = args;
  const text = await reporterNamed(reporter)(report, args);
  if (reporter !== 'json' || output) process.stderr.write(formatErrors(report));
  if (output) writeWhole(resolve(output), output, text);
  else process.stdout.write(text);
}

/** Runs a command line, and gives its exit status. */
export async function main(argv: string[]): Promise<number> {
  const args = parseArguments(argv);
  if (args.help || args.version) {
    process.stdout.write(args.version ? `${ownVersion()}\n` : helpFor(args.command));
    return 0;
  }
  try {
    const redactors: Redactor[] = [];
    const report = await run(args, (redactor) => redactors.push(redactor));
    const redact = (text: string): string => redactors.reduce((rest, redactor) => redactor.text(rest), text);
    await print(report, { ...args, redact });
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
