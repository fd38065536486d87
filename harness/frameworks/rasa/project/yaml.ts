import { existsSync } from 'node:fs';
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Document } from 'yaml';
import { CannotCheck } from '../../../model/error.js';
import type { Json } from '../../../model/json.js';
import type { Place } from '../../../model/scan.js';
import { readProjectFile, shownPath, syntaxCause } from '../../../system/files.js';
import { messageOf } from '../../../text/messages.js';
import type { Written } from './types.js';

interface Source {
  file: string;
  document: Document;
  lineAt(offset: number): number;
}

/** A part of a YAML file, which knows its line. A part that is not there has no value, entries or items. */
export class Entry {
  private readonly node: unknown;

  constructor(
    private readonly source: Source,
    node: unknown,
    private readonly offset = 0,
    readonly key = '',
  ) {
    this.node = isAlias(node) ? node.resolve(source.document) : node;
  }

  /** For an entry of a map, the line of its key. */
  get place(): Place {
    return { file: this.source.file, line: this.source.lineAt(this.offset) };
  }

  get value(): Json | undefined {
    if (!isNode(this.node)) return undefined;
    try {
      return JSON.parse(JSON.stringify(this.node.toJS(this.source.document))) as Json;
    } catch (error) {
      throw unreadable(this.place, messageOf(error).split('\n')[0]!);
    }
  }

  get written(): Written | undefined {
    const value = isScalar(this.node) ? this.node.value : null;
    return value === null ? undefined : { text: String(value).trim(), ...this.place };
  }

  /** The engine's own reader also takes `yes` and `"true"`. */
  get isTrue(): boolean {
    return /^(true|yes|on)$/i.test(this.written?.text ?? '');
  }

  get entries(): Entry[] {
    if (!isMap(this.node)) return [];
    return this.node.items.flatMap(({ key, value }) => {
      if (!isScalar(key)) return [];
      const entry = new Entry(this.source, value, key.range?.[0], key.source ?? String(key.value));
      return entry.key === '<<' ? entry.entries : entry;
    });
  }

  get items(): Entry[] {
    if (!isSeq(this.node)) return [];
    return this.node.items.map((item) => new Entry(this.source, item, isNode(item) ? item.range?.[0] : this.offset));
  }

  at(key: string): Entry {
    return this.entries.findLast((entry) => entry.key === key) ?? new Entry(this.source, undefined, this.offset, key);
  }
}

function unreadable({ file, line }: Place, cause: string): CannotCheck {
  return new CannotCheck('project-unreadable', `${file}:${line} cannot be read: ${cause}`);
}

/** `firstLine` is where the text starts in its file. */
export function parseYaml(text: string, file: string, firstLine = 1): Entry {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, uniqueKeys: false, merge: true, prettyErrors: false });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line + firstLine - 1;
  const [error] = document.errors;
  if (error) throw unreadable({ file, line: lineAt(error.pos[0]) }, `${syntaxCause({ text: error.message })}.`);
  return new Entry({ file, document, lineAt }, document.contents);
}

/** A file that is not there is an empty one. */
export function readYaml(path: string, cwd: string): Entry {
  return parseYaml(existsSync(path) ? readProjectFile(path, cwd) : '', shownPath(cwd, path));
}
