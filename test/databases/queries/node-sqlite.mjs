import { DatabaseSync } from 'node:sqlite';
import { ask } from './sqlite.mjs';

export default () => ask(new DatabaseSync(':memory:'));
