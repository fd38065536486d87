import Database from 'better-sqlite3';
import { ask } from './sqlite.mjs';

export default () => ask(new Database(':memory:'));
