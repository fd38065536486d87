#!/usr/bin/env node
import { expectScan } from '../gather/scanner.js';

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => {});
// Exiting, unlike dying of the signal, stops the child and removes its scratch folder.
process.on('SIGINT', () => process.exit(130));
process.on('SIGTERM', () => process.exit(143));

if (/^(scan|init|check|approve|mutate)$/.test(process.argv[2] ?? '')) expectScan(process.cwd());
const { main } = await import('./main.js');
process.exitCode = await main(process.argv.slice(2));
