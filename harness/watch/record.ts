import { relative, sep } from 'node:path';
import { onInput, type Input, type Listing } from '../system/inputs.js';
import { noteFileCalls } from './file-calls.js';
import { fileState, listingState, type FileState } from './state.js';

export interface Search extends Omit<Listing, 'found'> {
  state: string;
}

/** All that some checks depended on, each as it was when it was first seen. */
export interface Recorded {
  files: [path: string, state: FileState][];
  searches: Search[];
  isOutdated: boolean;
}

const isWithin = (path: string, folder: string): boolean => path === folder || path.startsWith(folder + sep);

export class Recorder {
  private readonly files = new Map<string, FileState>();
  private readonly searches = new Map<string, Search>();
  private isOutdated = false;

  async during<T>(work: () => Promise<T>): Promise<T> {
    const stops = [onInput((input) => this.add(input)), noteFileCalls()];
    try {
      return await work();
    } finally {
      for (const stop of stops) stop();
    }
  }

  get recorded(): Recorded {
    return { files: [...this.files], searches: [...this.searches.values()], isOutdated: this.isOutdated };
  }

  private add(input: Input): void {
    if (input.kind === 'read') this.addFile(input.path);
    else if (input.kind === 'written') this.acceptWrite(input.path);
    else if (input.kind === 'listed') this.addSearch(input.listing);
    else this.isOutdated = true;
  }

  private addFile(path: string): void {
    // Vitest does not watch packages either, and the caches lie among them.
    if (this.files.has(path) || relative('.', path).split(sep).includes('node_modules')) return;
    this.files.set(path, fileState(path));
  }

  /** What a check writes must not make it run again. One call may make the folders above, or remove all below. */
  private acceptWrite(written: string): void {
    for (const [path, state] of this.files)
      if (isWithin(written, path) || isWithin(path, written)) this.files.set(path, fileState(path, state));
  }

  private addSearch({ found, ...search }: Listing): void {
    const key = JSON.stringify(search);
    if (!this.searches.has(key)) this.searches.set(key, { ...search, state: listingState(found) });
  }
}
