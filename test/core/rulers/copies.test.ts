import { format } from 'prettier'
import { describe, expect, test } from 'vitest'
import { copiesOf, groupsOf, longFunction, steps, times } from '../../support/copies.ts'

const lineCount = (source) => source.split('\n').length - 1
const withLine = (source, line, ...texts) =>
  source
    .split('\n')
    .toSpliced(line - 1, 1, ...texts)
    .join('\n')
const inTwoFiles = (extension, a, b = a) => copiesOf({ [`a.${extension}`]: a, [`b.${extension}`]: b })
const bothWhole = (extension, a, b = a) => [
  [`a.${extension}:1-${lineCount(a)}`, `b.${extension}:1-${lineCount(b)}`],
]

const settle = longFunction('settle', 'order')
const readRows = (name, comment = '') => `function ${name}(path) {
  const text = readFileSync(path, 'utf8')${comment}
  const rows = text.split('\\n').filter(Boolean)
  if (rows.length === 0) throw new Error('empty')
  return rows.map(parseRow)
}
`

describe('is one copy, at its whole size', () => {
  test('a file, with its imports and types', async () => {
    const head = "import { store } from './store'\nexport interface Input {\n  id: string\n}\n"
    const helpers = head + times(8, (index) => longFunction(`help${index}`, `topic${index}_`, 14))
    expect(await inTwoFiles('ts', helpers)).toEqual(bothWhole('ts', helpers))
  })

  test('a function with any two of its conditions changed', async () => {
    const lines = settle.split('\n').flatMap((text, index) => (text.includes('if (') ? [index + 1] : []))
    expect([lineCount(settle), lines.length]).toEqual([49, 7])
    for (const [first, second] of lines.flatMap((a) => lines.filter((b) => b > a).map((b) => [a, b]))) {
      const edited = withLine(withLine(settle, first, '  if (isLate(input)) {'), second, '  if (!limit) {')
      expect(await inTwoFiles('js', settle, edited)).toEqual(bothWhole('js', settle))
    }
  })

  test.each([2, 6, 22, 48])('a function with its line %i changed, doubled or dropped', async (line) => {
    for (const texts of [['  audit.begin(limit)'], ['  audit.begin(limit)', '  audit.end()'], []]) {
      const edited = withLine(settle, line, ...texts)
      expect(await inTwoFiles('js', settle, edited)).toEqual(bothWhole('js', settle, edited))
    }
  })

  test('a function right after its original, among others', async () => {
    const near = withLine(settle.replace('settle', 'refund'), 3, '  if (!limit) {')
    const source = readRows('first') + settle + near + longFunction('last', 'other')
    expect(await copiesOf({ 'a.js': source })).toEqual([['a.js:7-55', 'a.js:56-104']])
  })

  test('three short functions, one with a comment', async () => {
    const groups = await groupsOf({
      'a.js': readRows('a') + readRows('b', ' // All at once.') + readRows('c'),
    })
    expect(groups).toMatchObject([
      [1, 7, 13].map((startLine) => ({ startLine, endLine: startLine + 5, normalLines: 6 })),
    ])
  })

  test('the same statements in different functions', async () => {
    const around = (name) =>
      `async function ${name}(input) {\n${steps(name, 10)}${steps('shared', 5)}${steps(`${name}End`, 10)}}\n`
    expect(await inTwoFiles('js', around('open'), around('close'))).toEqual([['a.js:16-22', 'b.js:16-22']])
  })

  test('code after a formatter has run', async () => {
    const dense = settle.replace(
      'input.parts',
      "{ parts: input.parts, kind: 'a', by: x => x.weight, at: [1, 2, 3] }",
    )
    const formatted = await format(dense, { parser: 'babel', printWidth: 30, trailingComma: 'all' })
    expect(await inTwoFiles('js', dense, formatted)).toEqual(bothWhole('js', dense, formatted))
  })

  test('the methods of objects', async () => {
    const object = (name) =>
      `const ${name} = {\n  close() {\n    flush()\n  },\n${readRows(name).replace('function ', '')}}\n`
    expect(
      await inTwoFiles('js', object('disk'), object('cache').replace('flush()', 'this.rows = []')),
    ).toEqual([['a.js:5-10', 'b.js:5-10']])
  })
})

const HELPERS = {
  ts: `export function NAME(ITEMS: string[], SIZE: number): string[][] {
  const OUT: string[][] = []
  for (let AT = 0; AT < ITEMS.length; AT += SIZE) OUT.push(ITEMS.slice(AT, AT + SIZE))
  return OUT
}
`,
  js: `function NAME(ITEMS) {
  return ITEMS.toLowerCase()
    .trim()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '')
}
`,
  py: `def NAME(ITEMS):
    OUT = ITEMS.strip().lower()
    OUT = re.sub(r"[^a-z0-9]+", "-", OUT)
    OUT = OUT.strip("-")
    return OUT
`,
  go: `func NAME(ITEMS []string) map[string]int {
	OUT := make(map[string]int)
	for _, AT := range ITEMS {
		OUT[strings.ToLower(strings.TrimSpace(AT))] += len(AT)
	}
	return OUT
}
`,
  rs: `fn NAME(ITEMS: &[String]) -> Vec<String> {
    let mut OUT = Vec::new();
    for AT in ITEMS.iter() {
        OUT.push(AT.trim().to_lowercase());
    }
    OUT
}
`,
  java: `static List<String> NAME(List<String> ITEMS) {
  List<String> OUT = new ArrayList<>();
  for (String AT : ITEMS) {
    if (!AT.isBlank()) OUT.add(AT.trim().toLowerCase());
  }
  return OUT;
}
`,
  cs: `static List<string> NAME(List<string> ITEMS) {
  var OUT = new List<string>();
  foreach (var AT in ITEMS) {
    if (!string.IsNullOrEmpty(AT)) OUT.Add(AT.Trim().ToLower());
  }
  return OUT;
}
`,
  c: `char *NAME(const char *ITEMS) {
  size_t SIZE = strlen(ITEMS) + 1;
  char *OUT = malloc(SIZE);
  if (OUT != NULL) memcpy(OUT, ITEMS, SIZE);
  return OUT;
}
`,
  rb: `def NAME(ITEMS)
  OUT = ITEMS.strip.downcase
  OUT = OUT.gsub(/[^a-z0-9]+/, '-')
  OUT.delete_prefix('-').delete_suffix('-')
end
`,
  php: `<?php function NAME($ITEMS) {
  $OUT = strtolower(trim($ITEMS));
  $OUT = preg_replace('/[^a-z0-9]+/', '-', $OUT);
  return trim($OUT, '-');
}
`,
}

const named = (source, suffix) =>
  source.replace(/NAME|ITEMS|SIZE|OUT|AT/g, (name) => name.toLowerCase() + suffix)

describe('a helper that is written again with other names', () => {
  test.each(Object.entries(HELPERS))('is found in .%s', async (extension, helper) => {
    expect(await inTwoFiles(extension, named(helper, '1'), named(helper, '2'))).toEqual(
      bothWhole(extension, helper),
    )
  })

  test('may be an arrow function without types, and with more braces', async () => {
    const again = `const batches = (rows, n) => {
      let all = []
      for (let i = 0; i < rows.length; i += n) { all.push(rows.slice(i, i + n)) }
      return all
    }`
    expect(await copiesOf({ 'a.ts': named(HELPERS.ts, ''), 'b.js': again })).toEqual([
      ['a.ts:1-5', 'b.js:1-5'],
    ])
  })

  test('may call itself and its parameters', async () => {
    const walk = (name, visit) => `def ${name}(node, ${visit}):
    if node.is_leaf() and not node.hidden:
        return ${visit}(node.value)
    for child in sorted(node.children):
        ${name}(child, ${visit})
`
    expect(await inTwoFiles('py', walk('walk', 'visit'), walk('each', 'call'))).toEqual([
      ['a.py:1-5', 'b.py:1-5'],
    ])
  })
})

describe('groups', () => {
  test('a shorter copy of a part has all who hold that part, whichever file comes first', async () => {
    const part = `async function part(input) {\n${steps('order', 10)}${steps('other', 10)}}\n`
    for (const path of ['a.js', 'c.js', 'e.js']) {
      const groups = await copiesOf({ 'b.js': settle, 'd.js': settle, [path]: part })
      expect(groups).toEqual([
        ['b.js:1-49', 'd.js:1-49'],
        ['b.js:2-15', 'd.js:2-15', `${path}:2-15`],
      ])
    }
  })

  test('keep their shape as they move and gain a member', async () => {
    const near = withLine(settle, 3, '  if (!limit) {')
    const [[before]] = await groupsOf({ 'b.js': settle, 'c.js': near })
    const [after] = await groupsOf({ 'a.js': near, 'b.js': readRows('a') + settle, 'd.js': near })
    expect(after.map(({ shape }) => shape)).toEqual([before.shape, before.shape, before.shape])
  })

  test('a file that repeats itself is one group', async () => {
    const groups = await copiesOf({ 'a.js': times(500, (index) => readRows(`read${index}`)) })
    expect(groups).toEqual([Array.from({ length: 500 }, (_, at) => `a.js:${at * 6 + 1}-${at * 6 + 6}`)])
  })

  test('so are statements that repeat', async () => {
    const groups = await copiesOf({ 'a.js': times(50, () => steps('same', 5)) })
    expect(groups).toEqual([Array.from({ length: 50 }, (_, at) => `a.js:${at * 7 + 1}-${at * 7 + 7}`)])
  })

  test('inline tests hold no copies, and no copy spans one', async () => {
    const helper = named(HELPERS.rs, '')
    const source = `${helper}#[cfg(test)]\nmod tests {\n${helper}${helper}}\nfn other() {}\n`
    expect(await inTwoFiles('rs', source)).toEqual([['a.rs:1-7', 'b.rs:1-7']])
  })
})

const IDIOMS = {
  'guards.js': `function check(a) {\n${times(41, (n) => `  if (a.x${n} !== y${n}) throw new Error('bad ${n}')\n`)}}`,
  'like-guards.js': times(
    41,
    (n) => `function check${n}(x, y) {\n  if (x !== y) {\n    throw new Error('bad ${n}')\n  }\n}\n`,
  ),
  'imports.js': times(20, (n) => `import { a${n} } from './a${n}'\nconst b${n} = require('b${n}')\n`),
  'types.ts': `interface Row {\n${times(20, (n) => `  field${n}: Array<string>\n`)}}`,
  'fields.py': `class Row(Model):\n${times(9, (n) => `    a${n} = Text(size=${n} * 2)\n    b${n} = Link(to(Row), null=True)\n`)}`,
  'table.js': `const rows = [\n${times(9, (n) => `  { id: ${n}, at: day(${n}), size: kb(2) * ${n}, by: new User('a'), tag: x ?? y, of: a.b(c) },\n`)}]`,
  'constructor.js': `class A {\n  constructor(o) {\n${times(3, (n) => `this.a${n} = o.a ?? 1\nthis.b${n} = new Map()\nthis.c${n} = make(o.c, 2)\nthis.d${n} = o.d.bind(this)\nthis.e${n} = o.e || []\n`)}}\n}`,
  'accessors.java': `class A {\n${times(9, (n) => `int getA${n}() { return a.get${n}(); }\nA setA${n}(int a) { this.a${n} = check(a); return this; }\n`)}}`,
  'routes.js': `function mount(app) {\n${times(20, (n) => `  app.get('/a${n}', auth(), handlers.a${n})\n  app.post('/b${n}', b${n})\n`)}}`,
  'options.py': `def options(parser):\n${times(9, (n) => `    parser.add_argument("--a${n}", type=int)\n    parser.add_argument("-b${n}", "--b", action="store_true", help="b")\n`)}`,
  'dispatch.js': `function run(op) {\n  switch (op.kind) {\n${times(20, (n) => `    case 'a${n}':\n      return run${n}(op.value)\n`)}}\n}`,
  'errors.go': `func run() error {\n${times(9, (n) => `\ta, err := step${n}(a)\n\tif err != nil {\n\t\treturn fmt.Errorf("step: %w", err)\n\t}\n`)}}`,
  'equals.java': `class A {
    public boolean equals(Object o) {
      if (this == o) return true;
      if (o == null || getClass() != o.getClass()) return false;
      A other = (A) o;
      return Objects.equals(id, other.id) && Objects.equals(name, other.name);
    }
    public int hashCode() {
      int result = id.hashCode();
      result = 31 * result + Objects.hash(name);
      return result;
    }
  }`,
}

describe('is no copy', () => {
  test.each(Object.entries(IDIOMS))('%s, even in two files', async (path, source) => {
    expect(await copiesOf({ [`a/${path}`]: source, [`b/${path}`]: source })).toEqual([])
  })

  test('the same skeleton with other calls and members', async () => {
    expect(await inTwoFiles('js', settle, longFunction('settle', 'invoice'))).toEqual([])
  })

  test('overloads', async () => {
    const method = (name, type) => named(HELPERS.java, '').replace('name(List', `${name}(${type}`)
    expect(
      await copiesOf({ 'A.java': `class A {\n${method('clean', 'List')}${method('clean', 'Set')}}` }),
    ).toEqual([])
    expect(
      await copiesOf({ 'A.java': `class A {\n${method('clean', 'List')}${method('tidy', 'Set')}}` }),
    ).toHaveLength(1)
  })
})
