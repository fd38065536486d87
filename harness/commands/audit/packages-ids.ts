/** An id as a spreadsheet or a typist leaves it: in any case, after a `#`, and a number without its leading zeros. */
export function looseId(id: string): string {
  return id
    .toLowerCase()
    .replace(/^# ?/, '')
    .replace(/^0*(\d+)(?:[.,]0+)?$/, '$1');
}

function hash(text: string, multiplier: number): number {
  let state = multiplier;
  for (let at = 0; at < text.length; at++) {
    state = Math.imul(state ^ text.charCodeAt(at), multiplier);
    state ^= state >>> 15;
  }
  return Math.imul(state, 0x85ebca6b) >>> 0;
}

/** Two hashes of the loose id, one of the exact id, and the value plus one. */
type Entry = [number, number, number, number];
const WIDTH = 4;

function entryFor(id: string, value = 0): Entry {
  const loose = looseId(id);
  return [hash(loose, 0x9e3779b1), hash(loose, 0xc2b2ae35), hash(id, 0x27d4eb2f), value + 1];
}

/** A whole number for each handoff id. It keeps hashes and not the ids, so a million take 32 MB whatever their length. */
export class IdTable {
  private cells = new Uint32Array(1024 * WIDTH);
  private size = 0;

  get(id: string): number | undefined {
    const stored = this.cells[this.seek(entryFor(id)) + 3]!;
    return stored === 0 ? undefined : stored - 1;
  }

  /** The value of this very id, or else those of the ids that differ from it only as `looseId` allows. */
  like(id: string): number[] {
    const near: number[] = [];
    const stored = this.cells[this.seek(entryFor(id), near) + 3]!;
    return stored === 0 ? near : [stored - 1];
  }

  /** Whether several ids are loosely this one. */
  isShared(id: string): boolean {
    const [first, second] = entryFor(id);
    const near: number[] = [];
    this.seek([first, second, -1], near);
    return near.length > 1;
  }

  set(id: string, value: number): void {
    const entry = entryFor(id, value);
    const at = this.seek(entry);
    if (this.cells[at + 3] === 0) this.size++;
    this.cells.set(entry, at);
    if (this.size * WIDTH > this.cells.length * 0.7) this.grow();
  }

  /** Where the entry is, or the free place where it belongs. */
  private seek(entry: ArrayLike<number>, near?: number[]): number {
    const { cells } = this;
    let at = (entry[0]! % (cells.length / WIDTH)) * WIDTH;
    for (; cells[at + 3] !== 0; at = (at + WIDTH) % cells.length) {
      if (cells[at] !== entry[0] || cells[at + 1] !== entry[1]) continue;
      if (cells[at + 2] === entry[2]) break;
      near?.push(cells[at + 3]! - 1);
    }
    return at;
  }

  private grow(): void {
    const old = this.cells;
    this.cells = new Uint32Array(old.length * 2);
    for (let at = 0; at < old.length; at += WIDTH) {
      if (old[at + 3] === 0) continue;
      const entry = old.subarray(at, at + WIDTH);
      this.cells.set(entry, this.seek(entry));
    }
  }
}
