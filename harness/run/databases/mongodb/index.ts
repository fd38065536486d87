import type { DatabaseKind } from '../shared/kind.js';

export const mongodb: DatabaseKind = {
  name: 'mongodb',
  drivers: ['mongoose', 'mongodb'],
  libraries: [],
  needs: {},
};
