import {
  isIdHeader,
  isNumberedQuestionHeader,
  isQuestionHeader,
  isSureIdHeader,
  isSureQuestionHeader,
  isTotalLabel,
} from '../../guess/sheet-labels.js';
import { plainText } from '../../match/shows.js';
import { badSheet, tablesOf, type Row, type SheetText, type Table } from './sheet-text.js';

/** What the packages and the contract say of a cell, for sheets whose header does not say enough. */
export interface Known {
  isId(cell: string): boolean;
  isListed(cell: string): boolean;
}

export interface Reviewed {
  id: string;
  /** Empty if the desk asked nothing. */
  asked: string[];
}

/** A spreadsheet keeps a number as text by `'007` or `="007"`. */
const idOf = (cell = ''): string => cell.replace(/^'|^="(.*)"$/, '$1');

function columnsWhere(cells: string[], fits: (cell: string) => boolean): number[] {
  return cells.flatMap((cell, column) => (fits(cell) ? [column] : []));
}

/** The columns with the most cells that fit, or near it. None if no cell does. */
function fullest(rows: Row[], columns: number[], fits: (cell: string) => boolean): number[] {
  const scores = columns.map((column) => rows.filter(({ cells }) => cells[column] && fits(cells[column])).length);
  const most = Math.max(...scores);
  return columns.filter((_, at) => scores[at]! > most / 2);
}

/** Takes the first test that any column passes, then lets the later ones choose among those. */
function narrow(columns: number[], tests: ((columns: number[]) => number[])[]): number[] {
  let chosen: number[] = [];
  for (const test of tests) {
    const passed = test(chosen.length > 0 ? chosen : columns);
    if (passed.length > 0) chosen = passed;
    if (chosen.length === 1) break;
  }
  return chosen;
}

function bestTable(sheet: SheetText, known: Known): Table {
  const isTelling = (cell: string): boolean =>
    cell !== '' && (known.isId(idOf(cell)) || known.isListed(cell) || isIdHeader(cell));
  const score = ({ rows }: Table): number =>
    rows.reduce((sum, { cells }) => sum + (cells.length > 1 ? 0.001 + cells.filter(isTelling).length : 0), 0);
  const [best] = tablesOf(sheet)
    .map((table) => ({ table, score: score(table) }))
    .sort((a, b) => b.score - a.score);
  if (!best) throw badSheet(sheet.file, 'it needs two columns, the handoff id and the question that the desk asked.');
  if (best.table.brokenAfter === undefined) return best.table;
  throw badSheet(sheet.file, `a quotation mark on line ${best.table.brokenAfter} is never closed.`);
}

/** The header, if there is one, and the rows under it. Titles above it are dropped. */
function divide(rows: Row[], known: Known): { header: string[]; body: Row[] } {
  const joined = rows.findIndex(({ cells }) => cells.some((cell) => known.isId(idOf(cell))));
  const above = rows.slice(0, joined < 0 ? undefined : joined);
  const isHeader = ({ cells }: Row): boolean => cells.some(isIdHeader) && cells.some(isQuestionHeader);
  let at = above.findLastIndex(isHeader);
  if (at > 0) at = above.findIndex(({ cells }) => cells.join() === above[at]!.cells.join());
  if (at < 0 && joined > 0) {
    // Above the first id that joins, a row is data if it has a listed question, or something like that id in its place.
    const sample = rows[joined]!.cells;
    const column = sample.findIndex((cell) => known.isId(idOf(cell)));
    const shape = (cell = ''): string => `${/\d/.test(cell)} ${/\s/.test(cell)} ${cell === ''}`;
    const isData = ({ cells }: Row): boolean =>
      !isIdHeader(cells[column] ?? '') &&
      ((/\d/.test(sample[column]!) && shape(cells[column]) === shape(sample[column])) ||
        (Boolean(cells[column]) && cells.some((cell) => known.isListed(cell))));
    at = above.findLastIndex((row) => !isData(row) && (row.cells.filter(Boolean).length > 1 || !above.some(isData)));
    if (at < 0) at = above.findIndex(isData) - 1;
  }
  const cells = rows[at]?.cells ?? [];
  const header = cells.filter(Boolean).length > 1 ? cells : [];
  const isRepeat = (row: Row): boolean => header.length > 0 && plainText(row.cells.join()) === plainText(header.join());
  return { header, body: rows.slice(at + 1).filter((row) => !isRepeat(row)) };
}

function chooseColumns(file: string, header: string[], body: Row[], known: Known): { id: number; asked: number[] } {
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), header.length);
  const all = Array.from({ length: width }, (_, column) => column);
  const headed = (fits: (cell: string) => boolean) => (columns: number[]) =>
    columnsWhere(header, fits).filter((column) => columns.includes(column));
  const unclear = (what: string, columns: number[], name: string): Error => {
    const names = columns.map((column) => (header[column] ? `"${header[column]}"` : `column ${column + 1}`));
    const cause = columns.length > 0 ? `${names.join(' and ')} could each hold` : 'no column seems to hold';
    return badSheet(file, `${cause} ${what}. Head one column "${name}".`);
  };
  const ids = narrow(all, [
    headed(isSureIdHeader),
    (columns) => fullest(body, columns, (cell) => known.isId(idOf(cell))),
    headed(isIdHeader),
  ]);
  if (ids.length !== 1) throw unclear('the id of a package', ids, 'handoff id');

  const others = all.filter((column) => column !== ids[0]);
  const numbered = headed(isNumberedQuestionHeader)(others);
  if (numbered.length > 1) return { id: ids[0]!, asked: numbered };
  const used = others.filter((column) => body.some(({ cells }) => cells[column]));
  const asked = narrow(others, [
    headed(isSureQuestionHeader),
    headed(isQuestionHeader),
    (columns) => fullest(body, columns, (cell) => known.isListed(cell)),
    (columns) => fullest(body, columns, (cell) => cell.endsWith('?')),
    (columns) => (others.length === 1 ? others : used.length === 1 && columns === others ? used : []),
  ]);
  if (asked.length !== 1) throw unclear('the question that the desk asked', asked, 'question');
  return { id: ids[0]!, asked };
}

/** The rows of a call-review sheet, however it was saved. */
export function readSheet(sheet: SheetText, known: Known): Reviewed[] {
  const { rows, delimiter } = bestTable(sheet, known);
  const { header, body } = divide(rows, known);
  if (body.length === 0) throw badSheet(sheet.file, 'it has no rows under its header.');
  const columns = chooseColumns(sheet.file, header, body, known);
  const isTotal = ({ cells }: Row): boolean =>
    isTotalLabel(cells.find(Boolean) ?? '') && !cells.some((cell) => known.isId(idOf(cell)));
  return body
    .filter((row) => !isTotal(row))
    .flatMap(({ line, cells, raw }) => {
      const asked = columns.asked.map((column) => cells[column] ?? '');
      // A comma that was typed without quotation marks splits a question.
      const last = columns.asked.at(-1)!;
      const spills = header.length > 0 && cells.slice(header.length).some(Boolean);
      if (spills && last === header.length - 1) asked.splice(-1, 1, raw.slice(last).join(delimiter).trim());
      else if (spills && !(known.isId(idOf(cells[columns.id])) && asked.every((cell) => !cell || known.isListed(cell))))
        throw badSheet(
          sheet.file,
          `line ${line} has more cells than the header. Quote text that holds "${delimiter}".`,
        );
      const id = idOf(cells[columns.id]);
      if (id !== '') return [{ id, asked: asked.filter(Boolean) }];
      if (!asked.some(Boolean)) return [];
      throw badSheet(sheet.file, `line ${line} has a question and no handoff id. Give the id on every row.`);
    });
}
