import type { DatabaseKind } from '../shared/kind.js';

export const redis: DatabaseKind = {
  name: 'redis',
  drivers: ['ioredis', 'redis'],
  libraries: [],
  needs: {},
};
