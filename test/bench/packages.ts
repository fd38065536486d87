// Audits a million stored packages, and prints the counts, the time and the peak memory.
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../../dist/cli/bin.js', import.meta.url));
const PEAK = "process.on('exit', () => console.error(`Peak memory: ${process.resourceUsage().maxRSS >> 10} MB`))";
const contract = {
  agent: { framework: 'plain', module: './tools.ts' },
  handoff: { tool: 'transfer', package: { result: 'package' }, id: 'ticket' },
  questions: {
    name: { ask: 'Can I take your name?', fact: 'display_name', field: 'caller' },
    charge: { ask: 'Which charge is it?', fact: 'charge_label' },
  },
};

const cwd = mkdtempSync(join(tmpdir(), 'deskcheck-bench-'));
try {
  writeFileSync(join(cwd, 'desk.contract.ts'), `export default ${JSON.stringify(contract)};`);
  for (let start = 0; start < 1_000_000; start += 1000) {
    const batch = Array.from({ length: 1000 }, (_, at) => ({
      ticket: `handoff-${start + at}`,
      caller: at % 4 ? 'Imogen Achterberg' : null,
      charge_label: at % 5 ? 'Tidewater Cafe, 18.40' : null,
    }));
    appendFileSync(join(cwd, 'packages.jsonl'), batch.map((sent) => `${JSON.stringify(sent)}\n`).join(''));
  }
  const began = performance.now();
  const args = ['--import', `data:text/javascript,${PEAK}`, BIN, 'audit', 'packages.jsonl'];
  const { stdout, stderr } = spawnSync(process.execPath, [...args, '--contract', 'desk.contract.ts'], {
    cwd,
    encoding: 'utf8',
  });
  console.log(`${stdout.split('\n')[0]}\n${stderr}Time: ${((performance.now() - began) / 1000).toFixed(1)} s`);
} finally {
  rmSync(cwd, { recursive: true });
}
