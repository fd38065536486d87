import { expect, test } from 'vitest';
import { doNotAskIn } from '../../harness/guess/do-not-ask.js';
import { listReader } from '../../harness/guess/question-list.js';
import type { Json } from '../../harness/model/json.js';

const read = listReader({
  name: { ask: 'Your name, as it is on the card?', fact: 'name' },
  city: { ask: 'Which city?', fact: 'city' },
  day: { ask: 'Which day?', fact: 'day', listedAs: 'travel date' },
  city_day: { ask: 'Where and when?', fact: 'trip' },
});

/** The ids, and a `?` if the list has something else too. */
function listOn(screen: Json, where = 'Do not ask') {
  const list = doNotAskIn(screen, where, read);
  return list && [...list.ids, ...(list.hasOthers ? ['?'] : [])].join(' ');
}

test.each<[Json, string | undefined]>([
  ['Do not ask: name, city\nStill ask: day', 'name city'],
  ['Do not ask  name, city\nStill ask   day', 'name city'],
  ['Do not ask name, city', 'name city'],
  ['Do not ask: city, day', 'city day'],
  ['Do not ask: name, city and travel date.', 'name city day'],
  ['Do not ask: name, city, and day', 'name city day'],
  ['Do not ask: Where and when?', 'city_day'],
  ['Do not ask: Your name, as it is on the card? Which city?', 'name city'],
  ['Do not ask: name,\ncity\nday', 'name city'],
  ['Do not ask  name,\n            city\nStill ask   day', 'name city'],
  ['Do not ask  -\nStill ask   name, city', ''],
  ['Do not ask\nStill ask   name, city', ''],
  ['Do not ask:\nCity: -', ''],
  ['Do not ask\nCity        -', ''],
  ['Do not ask: | City: -', '?'],
  ['Do not ask:\n- name\n---\n- day', 'name'],
  ['Do not ask:\n  name\n  Still to ask\n  day', 'name ?'],
  ['Do not ask: (none)\n- day', ''],
  ['Do not ask:\n\nStill ask:\n- day', ''],
  ['DO NOT ASK\n----------\nname\ncity\nSTILL ASK\nday', 'name city'],
  ['Do not ask\nname\nStill to ask\nday', 'name ?'],
  ['## Do not ask\n\n1. Which city?\n2. Which day?\n\n## Still ask\n\n- name', 'city day'],
  ['- **Do not ask:** name\n- day', 'name'],
  ['- Do not ask:\n  - name\n- Still ask:\n  - day', 'name'],
  ['- Do not ask:\n- Still ask:\n  - day', ''],
  ['Do not ask:\n  - name\n  - shoe size\n  - city', 'name city ?'],
  ['Do not ask:\n  name\n  Still ask:\n  day', 'name ?'],
  ['Do not ask:\n- name: Ada', '?'],
  ['Do not ask: name: Ada, city: Lisbon', '?'],
  ['| Do not ask | name, city |\n| Still ask | day |', 'name city'],
  ['<h2>Do not ask</h2><ul><li>name</li><li>city</li></ul><h2>Still ask</h2><ul><li>day</li></ul>', 'name city'],
  ['<tr><th>Do not ask</th><td>name</td></tr><tr><th>Still ask</th><td>day</td></tr>', 'name'],
  ['Ada rang. Do not ask: name. Still ask: city, day.', 'name ?'],
  ['Do not ask: name | Still ask: city, day', 'name ?'],
  ['Said: please do not ask: day\nDo not ask: name', 'name'],
  ['Said: I do not ask much of a city', undefined],
  [{ blocks: [{ text: '*Do not ask:* name' }, { text: 'day' }] }, 'name'],
])('%j', (screen, expected) => {
  expect(listOn(screen)).toBe(expected);
});

test.each<[Json, string | undefined]>([
  [['name', 'Which city?'], 'name city'],
  ['name; city', 'name city'],
  [[{ id: 'name', value: 'Ada' }, { id: 'shoe size' }], 'name ?'],
  [{ name: true, city: false }, 'name'],
  [null, ''],
])('at a path: %j', (known, expected) => {
  expect(listOn(JSON.stringify({ desk: { known } }), 'desk.known')).toBe(expected);
});
