#!/usr/bin/env node
import { expectRun } from '../run/spare.js';
import { expectScan } from '../scan/js/thread.js';

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => {});
// Exiting, unlike dying of the signal, stops the child and removes its scratch folder.
process.on('SIGINT', () => process.exit(130));
process.on('SIGTERM', () => process.exit(143));

// What a command waits for first takes long to load, so it begins before anything else does.
const [, , command = ''] = process.argv;
if (/^(scan|init)$/.test(command)) expectScan(process.cwd());
if (/^(check|approve|mutate)$/.test(command)) expectRun();
const { main } = await import('./main.js');
process.exitCode = await main(process.argv.slice(2));
