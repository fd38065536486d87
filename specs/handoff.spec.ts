import { testContracts } from 'deskcheck/vitest';

await testContracts();
