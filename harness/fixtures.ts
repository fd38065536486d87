import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Json, JsonObject } from './model/json.js';
import type { Fixture } from './model/stored.js';
import { fixtureFile, isFixture, REWRITE } from './store/fixtures.js';
import { damaged, readStored } from './store/stored-file.js';
import { shownPath } from './system/files.js';
import { testHome } from './system/test-home.js';

export type { Fixture };

/**
 * The recording of one journey, for use in place of a dictionary typed by hand. Each call gives a fresh copy.
 * `generated/` is looked for in `cwd` and the folders above it.
 */
export function loadFixture<Session = JsonObject, Package = Json>(
  id: string,
  journey: string,
  { cwd = testHome() }: { cwd?: string } = {},
): Fixture<Session, Package> {
  let root = resolve(cwd);
  while (!existsSync(fixtureFile(root, id, journey)) && root !== dirname(root)) root = dirname(root);
  const file = fixtureFile(root, id, journey);
  const stored = readStored(file, shownPath(cwd, file), 'fixture', REWRITE);
  if (stored && !isFixture(stored)) throw damaged(shownPath(cwd, file), 'it is not a fixture', REWRITE);
  if (stored) return stored as unknown as Fixture<Session, Package>;
  const wanted = shownPath(cwd, fixtureFile(cwd, id, journey));
  throw new Error(
    `There is no fixture ${wanted}. Check the contract's id and the journey's name, or run \`deskcheck check\` to record it.`,
  );
}
