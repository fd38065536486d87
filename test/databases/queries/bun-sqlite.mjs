import { Database } from 'bun:sqlite';
import { ask } from './sqlite.mjs';

export default () => ask(new Database(':memory:'));
