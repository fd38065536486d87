import { PrismaPg } from '@prisma/adapter-pg';
import type { EngineSetup } from '../../../model/database.js';
import type { Host } from '../shared/kind.js';
import { Prisma } from '../shared/prisma/client.js';

export function prismaOnPostgres(setup: EngineSetup, host: Host, connectionString: string): Promise<Prisma> {
  return Prisma.load(setup, host, () => new PrismaPg({ connectionString }));
}
