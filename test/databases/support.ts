import { mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { link } from '../limits/support.js';
import { project, REPO } from '../support/project.js';

export const CLIENTS = join(REPO, 'test/clients/node_modules');
const NATIVE = join(REPO, 'test/native/node_modules');
const REAL = [
  'pg',
  'postgres',
  'drizzle-orm',
  'drizzle-kit',
  '@supabase',
  '@libsql',
  'mongoose',
  'mongodb',
  'ioredis',
  'redis',
];

/** Making an empty Postgres cluster takes seconds, so all the tests share one cache of it. */
function sharingCache<App extends { dir: string }>(app: App): App {
  const cache = join(tmpdir(), 'deskcheck-test-databases');
  mkdirSync(cache, { recursive: true });
  link(app.dir, { 'node_modules/.cache/deskcheck-databases': cache });
  return app;
}

/** A project that has the real client libraries installed. */
export function withClients(files: Record<string, string>) {
  const app = sharingCache(project({ 'package.json': '{ "type": "module" }', ...files }));
  const from = (folder: string, names: string[]) => names.map((name) => [`node_modules/${name}`, join(folder, name)]);
  link(app.dir, Object.fromEntries([...from(CLIENTS, REAL), ...from(NATIVE, ['better-sqlite3'])]));
  return app;
}
