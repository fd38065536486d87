import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ENGINE } from '../../../harness/frameworks/rasa/scan/tools.js';
import { readPythonTools } from '../../../harness/scan/python/index.js';
import { CannotCheck } from '../../../harness/model/error.js';
import { project } from '../../support/project.js';
import { IMPORT, toolFile, TOOLS, toolsIn, toolWith, written } from './support.js';

const SOURCE = toolFile(
  `for k, v in {**BASE, "b": x}.items():
    try:
        Store(context).put(f"{k}_é", [n for n in v if n])
    except (KeyError, Exception) as error:
        continue

match x:
    case "1": return lambda y=1, *z: context.memory.get("%s" % y)
while x[1:]:
    with open(x) as f: x += f.read()`,
  `from . import near as n
BASE = dict(zip(("a",), range(1)))
class Store(object):
    def __init__(self, c): self.c = c
    def put(self, k, v): self.c.memory.set(k, v) if v else self.put(k + "x", 1)`,
);

describe('Python source', () => {
  const clean = `# -*- coding: latin-1 -*-\n${toolFile('if x:\n\n    context.memory.set("é", 1)')}`;

  it.each([
    ['a byte order mark', `\ufeff${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['tabs', clean.replaceAll('    ', '\t')],
    ['Latin-1', Buffer.from(clean, 'latin1')],
    ['no last newline', clean.trimEnd()],
  ])('reads the same with %s', (_, saved) => {
    expect(toolsIn({ [TOOLS]: saved })).toMatchObject([{ writes: [{ key: 'é', line: 8 }], escapes: [] }]);
  });

  it('makes a syntax error an escape', () => {
    expect(toolWith('context.memory.set("a", 1)\nx = = 1').escapes).toEqual([{ file: TOOLS, line: 6 }]);
    const { escapes } = toolWith('keep(context)', 'from lib import keep', { 'lib.py': 'def keep(c):\n    x = = 1' });
    expect(escapes).toEqual([{ file: 'lib.py', line: 2 }]);
  });

  it('names the file when a syntax error hides a tool', () => {
    expect(() => toolsIn({ [TOOLS]: `${IMPORT}@tool(description="x")\npay = 1` })).toThrow(
      /^skills\/pay\/tools.py:\d+ cannot be read/,
    );
  });

  it('gives up on endless work with an escape, unless that work cannot reach the memory', () => {
    const heavy = 'def heavy(c):\n    return [[[[1 for a in R] for b in R] for d in R] for e in R]\nR = range(50)';
    expect(written('heavy(context)', heavy)).toBe('escape');
    expect(written('context.memory.set("a", heavy(x))', heavy)).toBe('a');
    expect(written('grow(context, "a")', 'def grow(c, k): grow(c, k + "a")')).toBe('escape');
    expect(written('from a import *', '', { 'a.py': 'from b import *', 'b.py': 'from a import *' })).toBe('');
  });

  it('is read or refused by name, however it is damaged', () => {
    const { dir, write } = project();
    const pieces = SOURCE.split(/(\W)/).filter(Boolean);
    const edit = fc.record({
      at: fc.nat(pieces.length),
      cut: fc.nat(6),
      put: fc.constantFrom('', '\0', '"""', '\\', ...pieces),
    });
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 5 }), (edits) => {
      const damaged = [...pieces];
      for (const { at, cut, put } of edits) damaged.splice(at, cut, put);
      write({ [TOOLS]: damaged.join('') });
      try {
        for (const { writes, reads, escapes } of readPythonTools([join(dir, TOOLS)], dir, dir, ENGINE))
          for (const { line } of [...writes, ...reads, ...escapes]) expect(line).toBeGreaterThan(0);
      } catch (error) {
        if (!(error instanceof CannotCheck)) throw error;
        expect(error.message).toContain(TOOLS);
      }
    });
    fc.assert(property, { seed: 6, numRuns: 200 });
  }, 30_000);
});
