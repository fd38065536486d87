import { readText } from '../../../system/files.js';
import { globSync } from '../../../system/glob.js';
import type { DatabaseKind } from '../shared/kind.js';

export const sqlite: DatabaseKind = {
  name: 'sqlite',
  drivers: ['better-sqlite3', 'node:sqlite', 'bun:sqlite', 'libsql', '@libsql/client'],
  libraries: ['drizzle-orm', 'kysely'],
  supplies: /^(better-sqlite3|node:sqlite|bun:sqlite|libsql)$/,
  needs: {},
  dialect: { prisma: /^sqlite$/, drizzle: 'sqliteTable' },
  isBoundIn: (root) =>
    globSync('wrangler.{toml,json,jsonc}', { cwd: root, absolute: true }).some((file) =>
      readText(file).includes('d1_databases'),
    ),
};
