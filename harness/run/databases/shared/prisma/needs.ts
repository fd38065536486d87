const ENGINES = '8.1.0-1.d1b3f377ca835d73fd50954a5e22128b9ebdd6b8';

/**
 * Before version 7 Prisma's client opens its sockets in native code, so every schema runs on one release of it. That has
 * a name of its own, to leave the project's client alone.
 */
export const PRISMA_NEEDS = {
  'prisma-client-7': 'npm:@prisma/client@7.10.1',
  '@prisma/prisma-schema-wasm': ENGINES,
  '@prisma/schema-engine-wasm': ENGINES,
};
