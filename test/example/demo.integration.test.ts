import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REPO } from '../support/project.js';

function modificationTimes() {
  return ['specs', 'generated', 'demo'].flatMap((folder) =>
    readdirSync(join(REPO, folder), { recursive: true, encoding: 'utf8' }).map((name) => [
      join(folder, name),
      statSync(join(REPO, folder, name)).mtimeMs,
    ]),
  );
}

test('the demo shows the three agents within 120 columns, as the docs say, and writes nothing', () => {
  const before = modificationTimes();
  const { status, stdout, stderr } = spawnSync('npm', ['run', '--silent', 'demo'], { cwd: REPO, encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(modificationTimes()).toEqual(before);

  expect(stdout.split('\n').filter((line) => line.length > 120)).toEqual([]);
  expect(stdout).toMatch(/^SOUND AGENT: passed +│ FAULTY TWIN: failed +│ FREE-TEXT BASELINE: failed$/m);
  expect(stdout).toMatch(/^Summary +Imogen.*│ Summary +Imogen.*│ Reason +Caller needs a specialist$/m);
  expect(stdout).toMatch(/^Charge +£214\.90 at Larkfield.*│ Charge +£50\.00 at Sample Shop/m);
  expect(stdout).toMatch(/│ error +gate-unreachable/);

  const quoted = /`npm run demo`.*?```text\n(.*?)```/s.exec(readFileSync(join(REPO, 'docs/start.md'), 'utf8'))![1]!;
  expect(stdout).toContain(quoted);
});
