// Lints the Python and checks its format, with the build of ruff that needs no Python. `--write` formats it.
import { readFileSync, writeFileSync } from 'node:fs';
import { PositionEncoding, Workspace, type Diagnostic } from '@astral-sh/ruff-wasm-nodejs';
import { globSync } from 'tinyglobby';

const select = ['E', 'F', 'W', 'B', 'UP', 'SIM', 'ANN', 'RUF'];
const ruff = new Workspace(
  { 'line-length': 120, 'target-version': 'py310', lint: { select, ignore: ['ANN401'] } },
  PositionEncoding.Utf16,
);

const faults = globSync(['python/**/*.py', 'specs/**/*.py']).flatMap((file) => {
  const source = readFileSync(file, 'utf8');
  if (process.argv.includes('--write')) {
    writeFileSync(file, ruff.format(source));
    return [];
  }
  const found = (ruff.check(source) as Diagnostic[]).map(
    ({ code, message, start_location: { row } }) => `${file}:${row} ${code} ${message}`,
  );
  return ruff.format(source) === source ? found : [...found, `${file} is not formatted. Run npm run format.`];
});

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
