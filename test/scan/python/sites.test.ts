import { describe, expect, it } from 'vitest';
import { IMPORT, TOOLS, toolsIn, toolWith } from './support.js';

const SET = 'context.memory.set("a", x)';
const GET = 'context.memory.get("a")';
const writeIn = (body: string, above = '') => toolWith(body, above).writes[0]!;

describe('what is known of a write', () => {
  it.each([
    ['None', { value: null, clears: true }],
    ['"open"', { value: 'open', isFixed: true }],
    ['x > 1', { isFixed: true }],
    ['len(x)', { isFixed: true }],
    ['x', {}],
    ['{"1": "tea", "2": "milk"}[x]', {}],
  ])('describes the value %s', (source, about) => {
    const { value, clears, isFixed } = writeIn(`context.memory.set("a", ${source})`);
    expect({ value, clears, isFixed }).toEqual(about);
  });

  it.each([
    [`if context is not None and context.memory: ${SET}`, 'isCertain'],
    [`if not x: return\n${SET}`, 'isCertain'],
    [`if x: ${SET}`, ''],
    [`for row in x: ${SET}`, ''],
    [`def keep():\n    if not x: return\n    ${SET}\nkeep()`, ''],
    [`if ${GET} is None: ${SET}`, 'isGuarded'],
    [`if context.memory.get("b") is None: ${SET}`, ''],
    [`if ${GET}: return\n${SET}`, 'isCertain isGuarded'],
    [`def has():\n    if ${GET}: return True\n    return False\nif not has(): ${SET}`, 'isGuarded'],
    [`try: ${SET}\nexcept Exception: pass`, 'isCertain isCaught'],
    [`try: ${SET}\nexcept Exception: raise`, 'isCertain'],
    [`try: ${SET}\nexcept OSError: pass`, 'isCertain'],
    [`with contextlib.suppress(Exception): ${SET}`, 'isCertain isCaught'],
  ])('flags %j', (body, flags) => {
    expect(
      Object.keys(writeIn(body))
        .filter((name) => name.startsWith('is'))
        .join(' '),
    ).toBe(flags);
  });

  it.each([
    [`if x: ${SET}\nelse: ${SET}`, [['5:0'], ['5:1']]],
    [`if x:\n    ${SET}\n    return\n${SET}`, [['5:0'], ['5:1']]],
    [`if x: ${SET}\n${SET}`, [['5:0'], []]],
    [`def keep():\n    if x: ${SET}\nkeep()\nkeep()`, [['6:0'], ['6.2:0']]],
  ])('gives the arms of %j', (body, arms) => {
    expect(toolWith(body).writes.map((site) => site.arms)).toEqual(arms);
  });
});

describe('a tool', () => {
  const body = 'async def pay(context=None):\n    context.memory.get("a")\n';

  it.each([
    'from rasa.calm_v2.tools.decorator import tool as offer\n@offer(description="Pays " "up.")',
    'import rasa.mantle.tools.decorator as d\nWHAT = "Pays up."\n@d.tool(description=WHAT)',
    'from lib.engine import offer\n@offer(description="Pays up.")',
    `${IMPORT}import vendor\ndef timed(f):\n    async def run(*a, **k): return await f(*a, **k)\n    return run\n@tool(description="Pays up.")\n@timed\n@vendor.retry(3)`,
  ])('is found under %j', (above) => {
    const engine =
      'try:\n    from rasa.mantle.tools.decorator import tool as offer\nexcept ImportError:\n    offer = None';
    const tools = toolsIn({ [TOOLS]: `${above}\n${body}def other(context): pass`, 'lib/engine.py': engine });
    expect(tools).toMatchObject([{ name: 'pay', description: 'Pays up.', reads: [{ key: 'a' }], escapes: [] }]);
  });

  it('is offered by the file that imports it', () => {
    const [tool] = toolsIn({
      [TOOLS]: 'from shared import pay',
      'shared.py': `${IMPORT}@tool(description="")\n${body}`,
    });
    expect(tool).toMatchObject({ file: 'shared.py', line: 3, path: expect.stringContaining('tools.py') });
  });

  it('lists what the model is asked for', () => {
    const source = `${IMPORT}from typing import Literal, Optional\nKind = Literal["a", "b"]\n@tool(description="")
async def pay(kind: Kind, note: "Optional[str]", *, days: int | None = None, tags: list[str] = [], context=None):
    logger.info("%s", note)
    if kind == "a": context.memory.set(f"{kind}_days", days)
    context.memory.set("kind", kind)
    return tags`;
    const [tool] = toolsIn({ [TOOLS]: source });
    expect(tool!.arguments).toEqual(
      [
        { name: 'kind', type: 'string', values: ['a', 'b'] },
        { name: 'note', type: 'string', unused: true },
        { name: 'days', type: 'integer', optional: true },
        { name: 'tags', type: 'array', optional: true },
      ].map((each) => ({ ...each, file: TOOLS, line: 5 })),
    );
    expect(tool!.writes.map(({ key, isFixed }) => [key, isFixed])).toEqual([
      ['a_days', undefined],
      ['kind', undefined],
    ]);
  });
});
