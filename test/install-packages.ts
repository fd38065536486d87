// Installs the packages of the integration tests, each folder only when its lockfile or Node has changed.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function install(folder: string, env = {}) {
  const stamp = join(folder, 'node_modules/.installed');
  // A compiled addon fits only one version of Node's binary interface.
  const wanted = createHash('sha256')
    .update(readFileSync(join(folder, 'package-lock.json')))
    .update(process.versions.modules)
    .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  console.log(`Installing ${folder}`);
  execSync('npm ci --no-audit --no-fund', { cwd: folder, env: { ...process.env, ...env }, stdio: 'inherit' });
  writeFileSync(stamp, wanted);
}

install('test/packages');
install('test/older');
install('test/clients');
// Two addons are compiled where no prebuilt one can be fetched.
install('test/native', { JOBS: 'max' });
install('test/adoption/vitest-3');
// Vitest 5 cannot run on Node 20.
const { NODE_24, PATH } = process.env;
if (NODE_24) install('test/adoption/vitest-5', { PATH: join(NODE_24, 'bin') + delimiter + PATH });
