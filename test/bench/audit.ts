// Compares `deskcheck audit` with only reading and parsing the same logs: `npm run bench:audit [megabytes] [layout]`.
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chat, isMissed, tracker } from './audit-logs.js';
import { CLI, measure } from './meter.js';

const [megabytes = '1024', only = ''] = process.argv.slice(2);
const MOST_MEMORY = 256;
const LEAST_SPEED = 0.5;

const CONTRACT = {
  agent: { framework: 'plain' },
  secrets: ['check_pin(pin)'],
  receipts: [{ tool: 'file_claim', reference: 'reference', match: { status: 'filed' } }],
};

/** It is told where the records end, as the list has one a line. The audit has to find that out. */
const BASELINE = `
  const fs = require('node:fs');
  for (const name of fs.readdirSync('logs')) {
    if (name.startsWith('call-')) { JSON.parse(fs.readFileSync('logs/' + name, 'utf8')); continue; }
    const file = fs.openSync('logs/' + name), chunk = Buffer.allocUnsafe(1 << 20);
    for (let rest = '', length; (length = fs.readSync(file, chunk)); ) {
      const lines = (rest + chunk.toString('utf8', 0, length)).split('\\n');
      rest = lines.pop();
      for (const line of lines) if (line.length > 2) JSON.parse(line.endsWith(',') ? line.slice(0, -1) : line);
    }
  }`;

const line = (value: object) => `${JSON.stringify(value)}\n`;
const LAYOUTS: Record<string, { file?: string; text(number: number): string; end?: string }> = {
  'a file for each tracker': { text: (number) => JSON.stringify(tracker(number), null, 1) },
  'one JSON Lines file': { file: 'all.jsonl', text: (number) => line(tracker(number)) },
  'one JSON array': {
    file: 'all.json',
    text: (number) => `${number === 0 ? '[' : ','}\n${JSON.stringify(tracker(number))}`,
    end: '\n]\n',
  },
  'short chats': { file: 'all.jsonl', text: (number) => line(chat(number)) },
  'one event a line': {
    file: 'all.jsonl',
    text: (number) =>
      tracker(number)
        .events.map((event) => line({ sender_id: `call-${number}`, ...event }))
        .join(''),
  },
};

/** Writes the logs, and gives the number of conversations and of misses. */
function generate(logs: string, { file, text, end = '' }: (typeof LAYOUTS)[string]) {
  let [issued, missed, bytes, pending] = [0, 0, 0, ''];
  for (; bytes < Number(megabytes) * 2 ** 20; issued++) {
    const written = text(issued);
    bytes += written.length;
    if (isMissed(issued)) missed++;
    if (!file) writeFileSync(join(logs, `call-${issued}.json`), written);
    else if ((pending += written).length > 2 ** 20) {
      appendFileSync(join(logs, file), pending);
      pending = '';
    }
  }
  if (file) appendFileSync(join(logs, file), pending + end);
  return { issued, missed };
}

for (const [name, layout] of Object.entries(LAYOUTS).filter(([title]) => title.includes(only))) {
  const dir = mkdtempSync(join(tmpdir(), 'deskcheck-bench-'));
  try {
    mkdirSync(join(dir, 'logs'));
    writeFileSync(join(dir, 'claims.contract.ts'), `export default ${JSON.stringify(CONTRACT)}`);
    const { issued, missed } = generate(join(dir, 'logs'), layout);
    const baseline = measure(dir, ['--eval', BASELINE]);
    const audit = measure(dir, [CLI, 'audit', 'logs', '--contract', 'claims.contract.ts', '--json']);
    const { errors, audit: found } = JSON.parse(audit.stdout);
    if (errors.length > 0 || found.receipts.issued !== issued || found.receipts.sameTurn !== issued - missed)
      throw new Error(`${name}: the counts are wrong: ${JSON.stringify([errors, found.receipts, issued, missed])}`);
    const speed = baseline.seconds / audit.seconds;
    const isMet = speed >= LEAST_SPEED && audit.memory < MOST_MEMORY;
    if (!isMet) process.exitCode = 1;
    console.log(
      `${name}: ${issued} conversations, ${audit.seconds.toFixed(1)} s against ${baseline.seconds.toFixed(1)} s,`,
      `speed ${speed.toFixed(2)} (by processor time ${(baseline.cpu / audit.cpu).toFixed(2)}),`,
      `peak memory ${audit.memory.toFixed(0)} MB${isMet ? '' : '  MISSES THE TARGET'}`,
    );
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
