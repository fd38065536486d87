import { pathText } from '../../json/path.js';
import type { Coverage } from '../../model/audit.js';
import type { Spec } from '../../model/contract.js';
import type { Opened } from './packages-envelope.js';
import type { Field, Fields } from './packages-fields.js';
import { IdTable, looseId } from './packages-ids.js';

const MOST_LISTED = 10_000;

/** A `fixture` is recorded with fixed randomness, so that different ones share an id. */
export type Origin = 'stored' | 'fixture' | 'log';

/** The packages that fill the same fields and came the same way. There are few kinds, however many packages. */
interface Kind {
  index: number;
  filled: number[];
  origin: Origin;
  hasId: boolean;
  packages: number;
}

type Listed = Pick<Coverage['byPackage'][number], 'id' | 'file' | 'line'> & { kind: Kind };

/** Counts packages, each id once, and keeps no value of theirs but the first ids. */
export class Tally {
  private readonly kinds: Kind[] = [];
  private readonly kindsByKey = new Map<string, Kind>();
  private readonly ids = new IdTable();
  private readonly listed = new Map<string | number, Listed>();
  private duplicates = 0;

  constructor(
    private readonly spec: Spec,
    private readonly fields: Fields,
  ) {}

  get hasIds(): boolean {
    return this.kinds.some(({ hasId }) => hasId);
  }

  /** Of packages with one id, the last read counts, but a log's never replaces a stored one. */
  add({ sent, id }: Opened, origin: Origin, { file, line }: { file: string; line?: number }): void {
    const kind = this.kindOf(this.fields.filledIn(sent), origin, id !== undefined);
    const earlier = id === undefined ? undefined : this.kinds[this.ids.get(id) ?? -1];
    if (earlier && origin !== 'fixture') {
      this.duplicates++;
      if (origin === 'log' && earlier.origin !== 'log') return;
      earlier.packages--;
    }
    kind.packages++;
    if (id !== undefined) this.ids.set(id, kind.index);
    const key = id === undefined || (earlier && origin === 'fixture') ? this.listed.size : id;
    if (this.listed.size < MOST_LISTED || this.listed.has(key)) this.listed.set(key, { id, file, line, kind });
  }

  /** For each package that an id in a sheet may mean, the indexes of the fields that it fills. */
  find(id: string): number[][] {
    return this.ids.like(id).map((index) => this.kinds[index]!.filled);
  }

  /** The same text for each spelling in a sheet of one package's id. */
  keyOf(id: string): string {
    return this.ids.isShared(id) ? id : looseId(id);
  }

  coverage(): Coverage | undefined {
    // Without ids on both sides, a package in a log cannot be told from its stored copy.
    const stored = this.kinds.filter(({ origin }) => origin !== 'log');
    const isCounted = ({ origin, hasId }: Kind): boolean =>
      origin !== 'log' || stored.length === 0 || (hasId && stored.every((kind) => kind.hasId));
    const total = (fits: (kind: Kind) => boolean): number =>
      this.kinds.reduce((sum, kind) => sum + (fits(kind) && isCounted(kind) ? kind.packages : 0), 0);
    const packages = total(() => true);
    if (packages === 0) return undefined;

    const { questions } = this.spec;
    const alwaysAsked = Object.keys(questions).filter((id) => questions[id]!.alwaysAsk);
    const measured: Field[] = [];
    const whyUnmeasured: Record<string, string> = {};
    for (const id of Object.keys(questions).filter((id) => !alwaysAsked.includes(id))) {
      const found = this.fields.resolve(id);
      if (typeof found === 'string') whyUnmeasured[id] = found;
      else measured.push(found);
    }
    // A package does not show whether a question's `when` was met, so that field may rightly be empty.
    const those = ({ filled }: Kind, isFilled: boolean): string[] =>
      measured.flatMap(({ index, question }) =>
        filled.includes(index) === isFilled && (isFilled || !questions[question]!.when) ? question : [],
      );
    const byPackage = [...this.listed.values()]
      .filter(({ kind }) => isCounted(kind))
      .map(({ kind, ...place }) => ({ ...place, filled: those(kind, true), empty: those(kind, false) }));
    return {
      packages,
      complete: total((kind) => measured.length > 0 && those(kind, false).length === 0),
      questions: measured.map(({ question: id, index, path, foundBy }) => ({
        id,
        ask: questions[id]!.ask,
        filled: total(({ filled }) => filled.includes(index)),
        field: pathText(path),
        foundBy,
      })),
      unmeasured: Object.keys(whyUnmeasured),
      whyUnmeasured,
      alwaysAsked,
      fromLogs: total(({ origin }) => origin === 'log'),
      duplicates: this.duplicates,
      unjoined: this.kinds.reduce((sum, kind) => sum + kind.packages, 0) - packages,
      byPackage,
      byPackageOmitted: packages - byPackage.length,
    };
  }

  private kindOf(filled: number[], origin: Origin, hasId: boolean): Kind {
    const key = `${origin} ${hasId} ${filled.join()}`;
    let kind = this.kindsByKey.get(key);
    if (!kind) {
      kind = { index: this.kinds.length, filled, origin, hasId, packages: 0 };
      this.kinds.push(kind);
      this.kindsByKey.set(key, kind);
    }
    return kind;
  }
}
