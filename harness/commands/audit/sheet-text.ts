import { createRequire } from 'node:module';
import type { Options } from 'csv-parse';
import { CannotCheck } from '../../model/error.js';
import { fileCause, readText } from '../../system/files.js';

const DELIMITERS = [',', ';', '\t', '|'];
const SAVE_AS = 'Save it as CSV UTF-8.';

export interface SheetText {
  file: string;
  text: string;
}

export interface Row {
  line: number;
  /** Without the space around them. */
  cells: string[];
  /** As they are in the file, for joining again what a delimiter split. */
  raw: string[];
}

export interface Table {
  delimiter: string;
  rows: Row[];
  /** Where a quotation mark was opened and never closed. */
  brokenAfter?: number;
}

type Parse = (text: string, options: Options) => unknown;

export function badSheet(file: string, cause: string): CannotCheck {
  return new CannotCheck('sheet-unreadable', `${file} cannot be read as a call-review sheet: ${cause}`);
}

export function loadSheet(path: string, file: string): SheetText {
  let text: string;
  try {
    text = readText(path);
  } catch (error) {
    // The system's own refusals are reported as they are for any log.
    throw 'errno' in (error as Error) ? error : badSheet(file, `${fileCause(error)}.`);
  }
  // The first bytes of a zip file, as .xlsx and .ods are, and of the older .xls.
  if (text.startsWith('PK\x03\x04') || text.startsWith('ÐÏ\x11à') || /\.(xls[xmb]?|ods|numbers)$/i.test(file))
    throw badSheet(file, `it is a workbook, not text. ${SAVE_AS}`);
  if (text.includes('\0')) throw badSheet(file, `it is not text, or is UTF-16 with no byte order mark. ${SAVE_AS}`);
  // Files that were joined end to end keep their marks, and old exports end in Ctrl-Z.
  return { file, text: text.replaceAll('\ufeff', '').replaceAll('\x1a', '') };
}

function tableOf(text: string, delimiter: string): Table {
  const { parse } = createRequire(import.meta.url)('csv-parse/sync') as { parse: Parse };
  const rows: Row[] = [];
  let line = 1;
  const keep = (raw: string[], { lines }: { lines: number }): null => {
    const cells = raw.map((cell) => cell.trim().replace(/^"([^"]*)"$/, '$1'));
    if (/[\p{L}\p{N}]/u.test(cells.join('')) && !/^#\s/.test(cells[0]!)) rows.push({ line, cells, raw });
    line = lines + 1;
    return null;
  };
  // People type a space beside a quoted cell, which CSV would take as its text.
  const edge = `[${delimiter}\\n]`;
  const tight = text.replace(new RegExp(`(?<=^|${edge}) *("(?:[^"]|"")*") *(?=$|${edge})`, 'g'), '$1');
  try {
    parse(tight, { delimiter, record_delimiter: '\n', relax_quotes: true, relax_column_count: true, on_record: keep });
    return { delimiter, rows };
  } catch {
    return { delimiter, rows, brokenAfter: line };
  }
}

/** The text split by each delimiter that it may use. */
export function tablesOf({ text }: SheetText): Table[] {
  const [hint, stated] = /^"?sep=(.)"?[,;\t]*$/im.exec(text.slice(0, text.indexOf('\n'))) ?? [];
  const body = text.slice(hint?.length ?? 0);
  const used = DELIMITERS.filter((delimiter) => (stated ? delimiter === stated : body.includes(delimiter)));
  return used.map((delimiter) => tableOf(body, delimiter));
}
