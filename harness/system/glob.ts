// Searches for files by name. Each search is noted, so that watch mode knows which new files matter.
import * as tinyglobby from 'tinyglobby';
import { noteInput, type Listing } from './inputs.js';

function noted(listing: Listing): string[] {
  noteInput({ kind: 'listed', listing });
  return listing.found;
}

export function globSync(patterns: Listing['patterns'], options: Listing['options']): string[] {
  return noted({ patterns, options, found: tinyglobby.globSync(patterns, options) });
}

export async function glob(patterns: Listing['patterns'], options: Listing['options']): Promise<string[]> {
  return noted({ patterns, options, found: await tinyglobby.glob(patterns, options) });
}
