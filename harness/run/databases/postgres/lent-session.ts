// Supabase's server starts a PGlite of its own. The build gives it this in place of that package and its extensions.

export const [file_fdw, isn, ltree, pgcrypto] = [{}, {}, {}, {}];

export class PGlite {
  constructor({ session }: { session: object }) {
    Object.assign(this, session);
  }
}
