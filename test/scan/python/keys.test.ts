import { describe, expect, it } from 'vitest';
import { toolWith, written } from './support.js';

const PUT = 'def put(c, key, value=1):\n    c.memory.set(key, value)\n';
const each = (source: string) => `for k in ${source}: put(context, k)`;

describe('the keys that a Python tool writes', () => {
  it.each([
    ['an alias', 'mem = context.memory\nkeep = mem.set\nkeep("a", 1)', 'a'],
    ['getattr', 'm = getattr(context, "memory", None)\nif m: m.set(value=1, key="a")', 'a'],
    ['a nested function', 'def keep(k): put(context, k)\nkeep("a")\n(lambda k: keep(k))("b")', 'a b'],
    ['a partial', 'from functools import partial\npartial(put, context)("a")', 'a'],
    ['a thread', 'import asyncio\nawait asyncio.to_thread(put, context, "a")', 'a'],
    ['a callback', 'import jobs\njobs.later(lambda: put(context, "a"))', 'a'],
    [
      'known parts',
      'p = "a"\nput(context, f"{p}_1" + "x")\nput(context, "%s_2" % p)\nput(context, "{}_3".format(p))\nput(context, "_".join([p, "B".lower()]))',
      'a_1x a_2 a_3 a_b',
    ],
    ['a fixed prefix', 'put(context, f"paid_{x}_at")\nput(context, "a" + x)\nput(context, x)', 'paid_* a* *'],
    ['a conditional', 'put(context, "a" if x else "b")', 'a b'],
    ['a variable set in two arms', 'k = "a"\nif x: k = "b"\nput(context, k)', 'b a'],
    ['a table', 'k = {"1": "a", "2": "b"}.get(x)\nif k: put(context, k)', 'a b'],
    ['a list of what is allowed', 'if x not in ("a", "b"): return\nput(context, x)', 'a b'],
    ['a test that has ended', 'if x == "a": print(1)\nput(context, x)', '*'],
    ['joined lists', each('["a"] + [*("b", "c")][1:] + sorted({"e", "d"})'), 'a c d e'],
    ['a filtered comprehension', each('[n + "_x" for n in ("a", "b") if n != "b"]'), 'a_x'],
    ['zip and enumerate', 'for i, (k, v) in enumerate(zip("a b".split(), x), 1): put(context, f"{k}{i}", v)', 'a* b*'],
    ['a range', 'for i in range(2): put(context, f"a{i}")', 'a0 a1'],
    [
      'a dict that is built up',
      `d = dict(a=1)\nd["b"] = 2\nif x: d.update({"c": 3}, e=4)\nd |= {"f": 5}\ndel d["a"]\n${each('d')}`,
      'b c e f',
    ],
    ['one of two dicts', 'd = {"a": 1, "b": 2} if x else {"a": 3}\nfor k, v in d.items(): put(context, k, v)', 'a b'],
    ['a dict with unknown entries', each('{"a": 1, **x}.keys()'), 'a *'],
    ['a generator', `def keys():\n    yield "a"\n    yield from ["b"]\n${each('keys()')}`, 'a b'],
    ['a skipped item', 'for k in ("a", "b", "c"):\n    if k == "a": continue\n    put(context, k)\n    break', 'b'],
    ['a later round', 'first = True\nfor row in x:\n    if not first: put(context, "a")\n    first = False', 'a'],
    ['a search', 'for k in ("a", "b"):\n    if k in x: break\nelse: return\nput(context, k)', 'a b'],
    [
      'match',
      'match x:\n    case "1": put(context, "a")\n    case [k, *_] if k: put(context, k)\n    case _: put(context, "b")',
      'a * b',
    ],
    ['a walrus and nested quotes', 'if (d := {"k": "a"}): put(context, f"{d["k"]}_b")', 'a_b'],
    ['type parameters', 'type K[T] = list[T]\ndef keep[T: str = str](k: T): put(context, k)\nkeep("a")', 'a'],
    [
      'syntax that the parser lacks',
      'def g():\n    yield\ny = 1.\nwith x as (p, q): pass\nfor k in *["a"], "b":\n    put(context, k)',
      'a b',
    ],
    ['empty patterns', 'match x:\n    case str() | []: put(context, "a")\n    case {}: put(context, "b")', 'a b'],
    ['a manager in brackets', 'with (x if x else open(x)) as f: put(context, "a")', 'a'],
    ['a retry', 'put(context, "a")\nif x: await pay(x, context)', 'a a'],
    [
      'logging',
      'import logging\nout = logging.getLogger()\nout.info("%s", context)\nprint(context)\nawait context.send("Hi")',
      '',
    ],
    [
      'code that was not read',
      'import crm\ncrm.sync(context)\ncrm.sync({"m": context.memory})\ncrm.sync(context.events)',
      'escape escape',
    ],
    ['an unknown method', 'context.memory.update(a=1)', 'escape'],
    ['a list that unread code may fill', 'import crm\nd = {}\ncrm.fill(d)\nfor k in d: put(context, k)', '*'],
  ])('follows %s', (_, body, keys) => {
    expect(written(body, PUT)).toBe(keys);
  });

  it.each([
    [
      'keyword arguments',
      'def remember(c, **facts):\n    for k, v in facts.items(): put(c, k, v)',
      'remember(context, a=1, b=x)',
      'a b',
    ],
    [
      'class constants and enums',
      'from enum import *\nimport enum\nclass K:\n    A = "a"\nclass E(enum.StrEnum):\n    B = "b"\n    C = enum.auto()',
      `put(context, K.A)\nput(context, E.B.value)\n${each('E')}`,
      'a b b c',
    ],
    [
      'a class that holds the context',
      'class Base:\n    def __init__(self, c): self.c = c\n    def __setitem__(self, k, v): put(self.c, self.p + k, v)\nclass Store(Base):\n    def __init__(self, c):\n        super().__init__(c)\n        self.p = "s_"',
      'Store(context)["a"] = 1',
      's_a',
    ],
    [
      'a dataclass with a setter',
      '@dataclass\nclass S:\n    c: object\n    @property\n    def a(self): return 1\n    @a.setter\n    def a(self, v): put(self.c, "a", v)',
      'S(context).a = x',
      'a',
    ],
    [
      'module state',
      'SEEN = {"n": 0}\nON = False\ndef turn_on():\n    global ON\n    ON = True',
      'if SEEN["n"]: put(context, "a")\nif ON: put(context, "b")\nSEEN["n"] += 1\nturn_on()',
      'a b',
    ],
    [
      'a setting that only start-up code changes',
      'ON = False\ndef configure():\n    global ON\n    ON = True',
      'if ON: put(context, "a")',
      'a',
    ],
    [
      'a store that only start-up code fills',
      'class Db:\n    def __init__(self): self.rows = {}\nDB = Db()\nALL = {}',
      'row = DB.rows.get(x)\nif row is None: return\nput(context, "a")\nfor k in ALL: put(context, k)',
      'a *',
    ],
  ])('follows %s', (_, above, body, keys) => {
    expect(written(body, PUT + above)).toBe(keys);
  });

  it.each([
    ['from lib.deep.store import put', 'put'],
    ['import lib.deep.store', 'lib.deep.store.put'],
    ['import lib.deep.store as s', 's.put'],
    ['from lib.deep import store', 'store.put'],
    ['from pkg import *', 'keep'],
    ['from ...pkg import keep', 'keep'],
    ['from .near import put', 'put'],
    [
      'import sys\nfrom pathlib import Path\nsys.path.insert(0, str(Path(__file__).resolve().parents[2] / "lib" / "deep"))\nfrom store import put',
      'put',
    ],
    [
      'import os, sys\nsys.path.append(os.path.join(os.path.dirname(__file__), "../../lib/deep"))\nimport store',
      'store.put',
    ],
  ])('finds a wrapper after %j', (above, name) => {
    const files = {
      'lib/deep/store.py': PUT,
      'skills/pay/near.py': PUT,
      'pkg/__init__.py': 'from lib.deep.store import put as keep\n__all__ = ["keep"]',
    };
    expect(written(`${name}(context, "a")`, above, files)).toBe('a');
  });

  it('places a write at the call that names its key', () => {
    const lib = `${PUT}def twice(c, key):\n    put(c, key + "_2")\n    put(c, "fixed")`;
    const { writes } = toolWith('twice(context, "a")', 'from lib import twice', { 'lib.py': lib });
    expect(writes.map(({ file, line }) => `${file}:${line}`)).toEqual(['skills/pay/tools.py:5', 'lib.py:5']);
  });
});
