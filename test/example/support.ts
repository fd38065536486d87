import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { project, REPO } from '../support/project.js';

/** A copy of the example, so that no test writes to the repository. */
export function example() {
  const copy = project({ 'package.json': '{ "type": "module" }' });
  for (const folder of ['specs', 'generated', 'demo'])
    cpSync(join(REPO, folder), join(copy.dir, folder), { recursive: true });
  return copy;
}
