import { test } from 'vitest';
import { expectExamplePasses } from './docs.js';

test('the example in frameworks/README.md passes', () => expectExamplePasses('frameworks/README.md'));
