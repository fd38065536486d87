// Audits a million stored packages, and prints the counts, the time and the peak memory.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, folderOf, measure } from './meter.js';

const contract = {
  agent: { framework: 'plain', module: './tools.ts' },
  handoff: { tool: 'transfer', package: { result: 'package' }, id: 'ticket' },
  questions: {
    name: { ask: 'Can I take your name?', fact: 'display_name', field: 'caller' },
    charge: { ask: 'Which charge is it?', fact: 'charge_label' },
  },
};

const cwd = folderOf({ 'desk.contract.ts': `export default ${JSON.stringify(contract)};` });
for (let start = 0; start < 1_000_000; start += 1000) {
  const batch = Array.from({ length: 1000 }, (_, at) => ({
    ticket: `handoff-${start + at}`,
    caller: at % 4 ? 'Imogen Achterberg' : null,
    charge_label: at % 5 ? 'Tidewater Cafe, 18.40' : null,
  }));
  appendFileSync(join(cwd, 'packages.jsonl'), batch.map((sent) => `${JSON.stringify(sent)}\n`).join(''));
}
const { stdout, memory, seconds } = measure(cwd, [CLI, 'audit', 'packages.jsonl', '--contract', 'desk.contract.ts']);
console.log(`${stdout.split('\n')[0]}\nPeak memory: ${Math.floor(memory)} MB\nTime: ${seconds.toFixed(1)} s`);
