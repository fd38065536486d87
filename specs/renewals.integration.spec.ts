import { testContracts } from 'deskcheck/vitest';

await testContracts({ contracts: ['renewals'] });
