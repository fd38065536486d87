import type { DatabaseKind } from '../shared/kind.js';

export const postgres: DatabaseKind = {
  name: 'postgres',
  drivers: ['pg', 'postgres', '@supabase/supabase-js', '@supabase/ssr', '@supabase/postgrest-js'],
  libraries: ['drizzle-orm', 'kysely', 'knex', 'pg-promise'],
  needs: { '@electric-sql/pglite': '0.6.4' },
  dialect: { prisma: /^postgres(ql)?$/, drizzle: 'pgTable' },
};
