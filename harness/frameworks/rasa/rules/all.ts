import { hooksNotRun } from './hooks-not-run.js';
import { readPrivate } from './read-private.js';
import { settingIgnored } from './setting-ignored.js';
import { writeRepeated } from './write-repeated.js';
import { writeUndeclared } from './write-undeclared.js';

/** In the order of a report: causes before what they cause. */
export const rules = [writeUndeclared, writeRepeated, readPrivate, settingIgnored, hooksNotRun];
