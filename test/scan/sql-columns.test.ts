import { expect, test } from 'vitest';
import { columnName } from '../../harness/notation/columns.js';
import { columnsInSql, GAP } from '../../harness/notation/sql-columns.js';

test.each([
  ['INSERT OR REPLACE INTO public."Trips" ("portName", `seat`) VALUES (?, ?)', 'Trips.portName Trips.seat', ''],
  ['INSERT INTO trips VALUES (?, ?)', 'trips.*', ''],
  ['INSERT INTO trips SET port = ?', 'trips.port', ''],
  [
    'INSERT INTO trips (ref) VALUES ($1) ON CONFLICT (ref) DO UPDATE SET port = excluded.port RETURNING id',
    'trips.ref trips.port',
    'trips.id',
  ],
  [
    'INSERT INTO trips (ref) VALUES (?) ON DUPLICATE KEY UPDATE port = VALUES(port), seat = ?',
    'trips.ref trips.port trips.seat',
    '',
  ],
  ['INSERT INTO old (ref) SELECT t.code FROM trips t', 'old.ref', 'trips.code'],
  [
    "UPDATE trips t SET port = COALESCE($1, port), note = 'a, b = c' WHERE t.ref = $2",
    'trips.port trips.note',
    'trips.ref',
  ],
  [`UPDATE trips SET port = ?${GAP} WHERE ref = ?`, 'trips.port trips.*', 'trips.ref'],
  [`UPDATE ${GAP} SET port = ?`, '*.port', ''],
  ['SELECT count(*) n, lower(port) AS p, day::date FROM trips ORDER BY p DESC LIMIT 1', '', 'trips.port trips.day'],
  [
    'SELECT t.*, s.name, fare FROM trips AS t LEFT JOIN ships s ON s.id = t.ship',
    '',
    'ships.name ships.id trips.ship trips.*',
  ],
  ['SELECT port FROM trips WHERE ship IN (SELECT id FROM ships) FOR UPDATE', '', 'trips.port trips.ship ships.id'],
  ['WITH late AS (SELECT ref FROM trips) SELECT code FROM late', '', 'trips.ref'],
  [
    "-- from ships\nSELECT extract(year FROM day) FROM trips WHERE note->>'by' IS NOT NULL /* or seat */",
    '',
    'trips.day trips.note',
  ],
  ['DELETE FROM trips WHERE ref = :ref; UPDATE ships SET free = 1', 'ships.free', 'trips.ref'],
])('%j', (text, writes, reads) => {
  const found = columnsInSql(text)!;
  expect([found.writes, found.reads].map((columns) => columns.map(columnName).join(' '))).toEqual([writes, reads]);
});

test('only the rows of one table are whole rows', () => {
  const rowsOf = (list: string) => columnsInSql(`SELECT ${list} FROM trips t JOIN ships s ON true`)!.rows;
  expect(['t.*, s.name AS ship', '*', 't.*, s.*'].map(rowsOf)).toEqual([
    { table: 'trips', others: ['ship'] },
    undefined,
    undefined,
  ]);
});

test.each(['Select a port from Dover', 'update me when it is ready to set sail', 'CREATE TABLE trips (port text)'])(
  'no statement: %s',
  (text) => expect(columnsInSql(text)).toBeUndefined(),
);
