import { test } from 'vitest';
import { frameworkPages, runExamples } from './support/docs.js';

test.each(frameworkPages)('the examples in $name do what it says', runExamples);
