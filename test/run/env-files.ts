import { symlinkSync } from 'node:fs';
import { join } from 'node:path';

export const hidden = {
  '.dev.vars': 'key = "live"',
  'keys.local': 'api_key=live',
  'setup.conf': 'set -a\nTOKEN = live',
  '.dev.vars.staging': 'key = "live"',
  '.envrc': 'use nix\nexport KEY=live',
  '.env-prod': 'key=live',
  '.env_local': 'key=live',
  'config/production': '\ufeff# Payments\r\n\r\nSTRIPE_KEY=live\r\n',
  'keys.txt': 'export STRIPE_KEY="live"\n',
};
export const shown = {
  '.environment.md': 'Text',
  'prices.ini': 'small=4\n',
  'prompt.txt': 'Greet the caller.\nTONE=warm\n',
  'config/limits.py': 'MOST=4\n',
};
export const names = [...Object.keys(hidden), 'alias', ...Object.keys(shown)];
export const link = (dir: string) => symlinkSync(join(dir, '.envrc'), join(dir, 'alias'));
