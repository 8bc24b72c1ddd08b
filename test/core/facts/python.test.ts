import { describe, expect, test } from 'vitest'
import { python } from '../../../core/facts/languages/python.ts'
import { parserFor, parseWith } from '../../../server/jobs/parser/parser.ts'
import { functionsOf, measure } from '../../support/measure.ts'

const countsOf = async (source) => (await measure('a.py', source)).counts
const codeLinesOf = async (source) => [...python.codeLines(parseWith(await parserFor('python'), source))]
const fieldOfFunctions = async (source, field) =>
  (await functionsOf('a.py', source)).map((each) => each[field])

describe('lines', () => {
  test.each([
    ['', 0],
    ['\n', 1],
    ['a', 1],
    ['a\n', 1],
    ['a\n\n# note\n', 3],
    ['a\r\nb\rc\n', 3],
    ['a\n\f\nb\n', 4],
    ['a = "x\u2028y"\n', 2],
  ])('%j has %i', async (source, lines) => {
    expect((await countsOf(source)).lines).toBe(lines)
  })
})

describe('code lines', () => {
  test.each([
    ['blanks and comments are not code', 'a\n\n# note\nb  # note', [1, 4]],
    ['a lone closing bracket is', 'f(\n    # note\n    a,\n)', [1, 3, 4]],
    ['a lone backslash is not', 'a = \\\n    \\\n    1', [1, 3]],
    ['a long string marks its first line', 'a = """x\ny\nz"""', [1]],
    ['and its last when a token follows', 'f("""x\ny\nz""")', [1, 3]],
    ['an f-string marks its closing quote', 'a = f"""x\ny\n"""', [1, 3]],
    ['and each field', 'a = f"""x\ny\n{b} z\nw\n"""', [1, 3, 5]],
    ['and each token in a field', 'a = f"""{\nb\n+ c\n}"""', [1, 2, 3, 4]],
    ['and the text after a doubled brace', 'a = f"""x\n{{y\nz\n"""', [1, 2, 4]],
    ['a form feed starts a line', 'a\n\f\nb', [1, 4]],
  ])('%s', async (_, source, lines) => {
    expect(await codeLinesOf(source)).toEqual(lines)
  })
})

describe('docstrings', () => {
  test.each([
    ['of a module', '# note\n"""x\ny"""\na', [4]],
    ['of a class and a method', 'class A:\n    "x"\n    def f():\n        "y"', [1, 3]],
    ['of an if and an elif', 'if a:\n    "x"\nelif b:\n    "y"', [1, 3]],
    ['of loops and a with', 'for a in b:\n    "x"\nwhile a:\n    "y"\nwith a:\n    "z"', [1, 3, 5]],
    ['of a try and an except', 'try:\n    "x"\nexcept A:\n    "y"', [1, 3]],
    ['of a case', 'match a:\n    case 1:\n        "x"', [1, 2]],
    ['in joined pieces', '("x"\n "y")\na', [3]],
    ['with the code on their line', 'def f(): "x"\na', [2]],
  ])('are removed: %s', async (_, source, lines) => {
    expect(await codeLinesOf(source)).toEqual(lines)
  })

  test.each([
    ['opens an else', 'if a:\n    b\nelse:\n    "x"', [1, 2, 3, 4]],
    ['opens a finally', 'try:\n    b\nfinally:\n    "x"', [1, 2, 3, 4]],
    ['stands later', 'a\n"x"', [1, 2]],
    ['is bytes', 'b"x"', [1]],
    ['has an f-string piece', '"x" f"y"', [1]],
    ['is part of an expression', '"x".strip()', [1]],
  ])('are not a string that %s', async (_, source, lines) => {
    expect(await codeLinesOf(source)).toEqual(lines)
  })
})

describe('CC', () => {
  test.each([
    ['pass', 1],
    ['if a: pass\nelif b: pass\nelif c: pass\nelse: pass', 4],
    ['for a in b: break\nelse: pass\nwhile a: continue', 3],
    ['async for a in b: pass', 2],
    ['try: pass\nexcept A: pass\nexcept B: raise\nelse: pass\nfinally: pass', 3],
    ['try: pass\nexcept* A: pass', 2],
    ['assert a', 2],
    ['[a for b in c for a in b]', 2],
    ['{a for a in b if a if c}', 4],
    ['{a: 1 for a in b}, (a for a in b)', 3],
    ['match a:\n    case 1: pass\n    case 2 if b: pass\n    case _: pass', 2],
    ['a and b and c or not d', 4],
    ['return lambda: a if b else c', 2],
    ['f"{a or b}"', 2],
    ['with a: return', 1],
  ])('a body of %j gives %i', async (body, cc) => {
    expect(await fieldOfFunctions(`async def f():${`\n${body}`.replaceAll('\n', '\n    ')}`, 'cc')).toEqual([
      cc,
    ])
  })

  test('counts default values and not decorators', async () => {
    expect(await fieldOfFunctions('@mark(a or b or c)\ndef f(x=a or b): pass', 'cc')).toEqual([2])
  })

  test('is high from 11, and weighs by the root of the size', async () => {
    const source = `def ten():\n${'    assert a or b or c\n'.repeat(3)}def eleven():\n${'    assert a\n'.repeat(7)}    assert a or b or c`
    expect(await countsOf(source)).toMatchObject({
      highCcFunctions: 1,
      maxCc: 11,
      totalMass: 10 * 2 + 11 * 3,
      highCcMass: 11 * 3,
    })
  })
})

describe('functions', () => {
  test.each([
    ['leaves out decorators', '@mark\ndef f(\n    a,\n):\n    pass', [2, 5, 4]],
    ['skips blanks and comments', 'def f():\n    # note\n\n    pass', [1, 4, 2]],
    ['takes in a trailing comment', 'def f():\n    pass\n    # inside\n# outside', [1, 3, 2]],
    [
      'counts a docstring, less lines that look like comments',
      'def f():\n    """x\n    # y\n\n    """',
      [1, 5, 3],
    ],
    ['is out of step after a form feed', '\f\ndef f():\n    pass', [2, 3, 1]],
  ])('span and size: %s', async (_, source, [startLine, endLine, size]) => {
    expect(await functionsOf('a.py', source)).toMatchObject([{ startLine, endLine, size }])
  })

  test('a nested function counts as itself and in its parent', async () => {
    expect(
      await functionsOf('a.py', 'def outer():\n    def inner():\n        assert a\n    assert b'),
    ).toMatchObject([
      { name: 'outer', cc: 3, size: 4 },
      { name: 'outer.inner', cc: 2, size: 2 },
    ])
  })

  test('names are qualified by classes and functions', async () => {
    const source =
      'class A:\n    class B:\n        @mark\n        def f(): pass\n    def g():\n        class C:\n            def h(): pass\ndef i(): pass'
    expect(await fieldOfFunctions(source, 'name')).toEqual(['A.B.f', 'A.g', 'A.g.C.h', 'i'])
  })

  test.each([
    'if a:\n    def f(): pass',
    'try:\n    def f(): pass\nexcept A:\n    def g(): pass',
    'with a:\n    def f():\n        def g(): pass',
    'for a in b:\n    class A:\n        def f(): pass',
    'while a:\n    def f(): pass',
    'match a:\n    case 1:\n        def f(): pass',
    'f = lambda: a or b',
  ])('none is listed in %j', async (source) => {
    expect(await functionsOf('a.py', source)).toEqual([])
  })

  test('a def that is not listed still counts toward its parent', async () => {
    expect(
      await functionsOf('a.py', 'def outer():\n    if a:\n        def inner():\n            assert b'),
    ).toMatchObject([{ name: 'outer', cc: 3, size: 4 }])
  })
})

describe('clones', () => {
  const original = 'def f(a, b):\n    c = a + 1\n    return g(c, "x", True)\n'

  test.each([
    ['consistent renaming', 'def h(x, y):\n    z = x + 1\n    return k(z, "x", True)', 6],
    ['other literals of the same sorts', 'def f(a, b):\n    c = a + 2\n    return g(c, f"{a.b}", False)', 6],
    ['other operators and keywords', 'async def f(a, b):\n    c = a * 1\n    return g(c, "x", True)', 6],
    ['a decorator and a blank line', '@mark\ndef f(a, b):\n\n    c = a + 1\n    return g(c, "x", True)', 6],
    ['another pattern of reuse', 'def f(a, b):\n    c = b + 1\n    return g(c, "x", True)', 0],
    ['a float for an integer', 'def f(a, b):\n    c = a + 1.0\n    return g(c, "x", True)', 0],
    ['parentheses', 'def f(a, b):\n    c = (a + 1)\n    return g(c, "x", True)', 0],
    ['a comment', 'def f(a, b):\n    c = a + 1  # note\n    return g(c, "x", True)', 0],
  ])('a copy with %s', async (_, copy, cloneLines) => {
    expect((await countsOf(original + copy)).cloneLines).toBe(cloneLines)
  })

  test.each([
    ['two lines are too few', 'if a:\n    b\n', 0],
    ['a comment makes up the third, and is not flagged', 'if a:\n    # note\n    b\n', 4],
    ['stubs flag only their signatures', 'def f():\n    """x\n    y"""\n', 2],
    ['a clone within a clone counts once', 'while a:\n    with b:\n        c\n        d\n', 8],
    ['classes are no candidates', 'class A:\n    b = 1\n    c = 2\n', 0],
    ['nor are plain statements', 'a = 1\nb = 2\nc = 3\n', 0],
  ])('written twice: %s', async (_, block, cloneLines) => {
    expect((await countsOf(block.repeat(2))).cloneLines).toBe(cloneLines)
  })
})

test('a flagged line belongs to the first that fits of clone, advice and counted only', async () => {
  const clone = 'with a:\n    run([1])\n    range(0, 9)\n'
  expect(await countsOf(`${clone}${clone}run([\n    # note\n    range(0, 9),\n])\nrest()`)).toMatchObject({
    lines: 11,
    codeLines: 10,
    ruleLines: 7,
    cloneLines: 6,
    adviceLines: 1,
    countedOnlyLines: 2,
    flaggedLines: 9,
  })
})

describe('files', () => {
  const text = 'def é(a): return 1 if a else 2\n'
  const utf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le')

  test.each([
    ['UTF-8', text],
    ['UTF-8 with a byte-order mark', `\ufeff${text}`],
    ['little-endian UTF-16', utf16()],
    ['big-endian UTF-16', utf16().swap16()],
    ['UTF-8 with one Latin-1 byte', Buffer.concat([Buffer.from('# caf\xe9\n', 'latin1'), Buffer.from(text)])],
    ['UTF-8 under a coding line that says otherwise', `# coding: cp932\n${text}`],
  ])('reads %s', async (_, bytes) => {
    expect(await measure('a.py', bytes)).toMatchObject({
      partlyParsed: false,
      facts: { functions: [{ name: 'é', cc: 2 }] },
    })
  })

  test('scores Python 2', async () => {
    expect(await fieldOfFunctions('def f(a):\n    if a:\n        print "x"', 'cc')).toEqual([2])
  })

  test('scores what parses of a broken file', async () => {
    expect(await measure('a.py', 'def f(a):\n    assert a\n\nb = = 1')).toMatchObject({
      partlyParsed: true,
      facts: { functions: [{ name: 'f', cc: 2 }] },
    })
  })

  test('scores code nested 10,000 deep', async () => {
    const source = `def f(): return ${'(a or '.repeat(10_000)}b${')'.repeat(10_000)}`
    expect(await fieldOfFunctions(source, 'cc')).toEqual([10_001])
  })
})
