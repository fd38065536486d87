import { expect, test } from 'vitest';
import { packageAt } from '../../harness/json/embedded.js';

test.each([
  ['<Task> AT&amp;T &#233;&#xe9; </Task>', 'Task', 'AT&T éé'],
  ['<Task>\n<![CDATA[{"a":"<b>&amp;"}]]>\n</Task>', 'Task', { a: '<b>&amp;' }],
  ['<Task>{"a":"R&D <b>now</b>"}</Task>', 'Task', { a: 'R&D <b>now</b>' }],
  ['<?xml version="1.0"?><!-- <Task>old</Task> --><Task>new</Task>', 'Task', 'new'],
  ['<A><Id>1a</Id></A><B><Id>2b</Id></B>', 'B.Id', '2b'],
  ['<A><Dial to="a > b"/></A>', 'Dial.to', 'a > b'],
  ['<A> <B>x</B> </A>', 'A', '<A> <B>x</B> </A>'],
  [`<Parameter value='&quot;x' name="trip"/>`, 'trip', '"x'],
  ['<Task>x</Task>', 'task', undefined],
  ['<Task>x</Task>', 'constructor', undefined],
])('in %s, the path %s', (xml, path, found) => {
  expect(packageAt(xml, path)).toEqual(found);
});
