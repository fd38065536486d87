import { testContracts } from 'deskcheck/vitest';

// With no options it checks every contract. The Rasa example needs Python, so it has a spec file of its own.
await testContracts({ contracts: ['card-dispute', 'claims', 'garage'] });
