import { is, ofKind, textMatches, type SyntaxNode, type SyntaxTree } from '../../syntax/node.ts'
import { containing, oncePer } from '../python/match/search.ts'
import type { Rule } from '../rule.ts'
import { isAssigned, isDiscard, unused, type Declaration } from './declarations.ts'
import { namesIn, rootOf, wordsOf } from './names.ts'
import { pythonImports } from './python-imports.ts'
import { namesInPython, ownerOf } from './python-names.ts'
import { unreachable } from './unreachable.ts'

/** `_name` or `__name`. Those that also end in `_`, as `_repr_html_` does, belong to a protocol. */
const PRIVATE = /^_\w*[^\W_]$/
/** Entry points, and names that a library looks for on any module or object. */
const CALLED_BY_CONVENTION =
  /^_(main|cli|test|asdict|replace|make|get_kwargs)$|^_(\w*jupyter|ipython|repr|pyinstaller)_/
/** These wrap a function. Any other decorator may register it. */
const WRAPPER =
  /^@(\w+\.)?(staticmethod|classmethod|property|cached_property|(lru_)?cache|(async)?contextmanager|dataclass)\b/
/** These call no private method of a subclass. */
const PLAIN_BASE =
  /^(\w+\.)?(object|ABC|Generic|BaseModel|BaseSettings|NamedTuple|TypedDict|Exception|\w*Error|\w*Enum|str|int|dict|list)\b/
/** Such an object works for as long as a name keeps it alive. */
const isKeptAlive = containing(
  /Temporary|Application\(|Animation\(|Lock\(|create_task|ensure_future|PhotoImage/,
)
/** Libraries look into the caller's variables for `@limit` in a query, `FROM frame` in SQL and `{name}` in a template. */
const VARIABLE_IN_TEXT = /(?:[@${]|%\(|\b(?:from|join)\s)\w+/gi

const isLabel = ({ field, parent }: SyntaxNode): boolean =>
  field === 'attribute' || (field === 'name' && is(parent, 'keyword_argument'))

const reads = namesIn((node) => {
  if (node.kind === 'string_content') return VARIABLE_IN_TEXT
  return node.kind === 'identifier' && !isAssigned(node) && !isLabel(node)
})

const readsItsLocals = containing(/\b(?:locals\(\)|vars\(\)|(?:f|log|show)_locals|eval\(|exec\(|evaluate\()/)
const listsItsNames = containing(/\b(?:globals\(\)|dir\((?:self|cls|\))|getmembers\(|sys\.modules\[__name__)/)

/** The fixed starts of computed names, as in `getattr(self, '_handle_' + kind)`. */
const computedStarts = oncePer(({ source }: SyntaxTree) => {
  const starts = source.includes('getattr') ? source.match(/(?<=["'])_\w*(?=[{%]|["']\s*\+)/g) : undefined
  return new Set(starts)
})

function mayBeComputed({ tree, text }: SyntaxNode): boolean {
  const starts = computedStarts(tree)
  return (
    starts.size > 0 &&
    Array.from(text, (_, length) => text.slice(0, length)).some((start) => starts.has(start))
  )
}

/** The classes of a file that inherit from nothing which could call a private method by convention. */
const selfContainedClasses = oncePer(({ nodes }: SyntaxTree) => {
  const classes = new Set<SyntaxNode>()
  const names = new Set<string>()
  for (const node of nodes.filter(({ kind }) => kind === 'class_definition')) {
    const name = node.child('name')?.text ?? ''
    const bases = node.child('superclasses')?.named ?? []
    if (/mixin/i.test(name) || !bases.every(({ text }) => PLAIN_BASE.test(text) || names.has(text))) continue
    classes.add(node)
    names.add(name)
  }
  return classes
})

/** What a module or a class holds is private by its name, and what a function holds by its place. */
function declared(name: SyntaxNode | undefined, whole: SyntaxNode): Declaration | undefined {
  const owner = ownerOf(whole)
  if (!name || !owner) return undefined
  if (owner.kind === 'function_definition')
    return readsItsLocals(owner) ? undefined : { name, whole, scope: owner, uses: reads }
  const scope = rootOf(name)
  if (!isPrivate(name, owner) || listsItsNames(scope) || mayBeComputed(name)) return undefined
  return { name, whole, scope, uses: namesInPython, isShared: true }
}

const isPrivate = ({ text, tree }: SyntaxNode, owner: SyntaxNode): boolean =>
  PRIVATE.test(text) &&
  !CALLED_BY_CONVENTION.test(text) &&
  (owner.kind === 'module' || text.startsWith('__') || selfContainedClasses(tree).has(owner))

function definition(node: SyntaxNode): Declaration | undefined {
  const whole = ofKind(node.parent, 'decorated_definition') ?? node
  const mayBeRegistered = whole.children.some((part) => is(part, 'decorator') && !textMatches(part, WRAPPER))
  return mayBeRegistered ? undefined : declared(node.child('name'), whole)
}

function variable(assignment: SyntaxNode): Declaration | undefined {
  const name = ofKind(assignment.child('left'), 'identifier')
  const value = assignment.child('right')
  const statement = ofKind(assignment.parent, 'expression_statement')
  if (!name || !value || !statement || isKeptAlive(value)) return undefined
  const owner = ownerOf(statement)
  // A class's variables are fields, or settings that a metaclass reads.
  if (is(owner, 'class_definition') || (is(owner, 'function_definition') && isDiscard(name))) return undefined
  const declaration = declared(name, statement)
  return declaration && { ...declaration, value }
}

/** The private names that a file takes from elsewhere: as attributes, by import, in strings, or to override them. */
export function pythonMentions({ nodes, source, hasErrors }: SyntaxTree): string[] {
  const reachesOut = (node: SyntaxNode): boolean =>
    node.kind === 'identifier'
      ? source[node.start] === '_' && (isLabel(node) || is(node.parent, 'dotted_name') || namesMethod(node))
      : node.kind === 'string_content'
  const texts = hasErrors ? [source] : nodes.filter(reachesOut).map(({ text }) => text)
  return (
    texts
      .flatMap((text) => (text.includes('_') ? wordsOf(text) : []))
      .filter((word) => PRIVATE.test(word))
      // From outside its class, `__name` is spelled `_Class__name`.
      .flatMap((word) => [word, word.slice(Math.max(0, word.indexOf('__')))])
  )
}

const namesMethod = ({ field, parent }: SyntaxNode): boolean =>
  field === 'name' && parent !== undefined && is(ownerOf(parent), 'class_definition')

export const pythonRules: Rule[] = [
  unused('unused-function', {
    on: ['function_definition'],
    read: definition,
    flags: [
      'def _helper(rows):\n    return len(rows)',
      'def _walk(node):\n    return _walk(node.parent)',
      '# _helper counts.\ndef _helper():\n    pass\ndef run():\n    """Once used _helper."""',
      'class Cart:\n    @staticmethod\n    def _total(rows):\n        return sum(rows)',
      'class Cart(Model):\n    def __total(self):\n        return 0',
      'def run(job):\n    def retry():\n        pass\n    job.retry()',
    ],
    allows: [
      'def helper():\n    pass',
      'def _helper():\n    pass\nHOOKS = [_helper]',
      "def _helper():\n    pass\n__all__ = ['_helper']",
      '@app.route("/")\ndef _index():\n    pass',
      'def _helper():  # noqa\n    pass',
      'def _main():\n    pass',
      'def _on_open():\n    pass\ndef run(name):\n    globals()[name]()',
      'class Tool(BaseTool):\n    def _run(self):\n        pass',
      'class Base(Tool):\n    pass\nclass Search(Base):\n    def _run(self):\n        pass',
      'class SaveMixin:\n    def _save(self):\n        pass',
      'class Table:\n    def _repr_html_(self):\n        pass\n    def __len__(self):\n        pass',
      "class Bot:\n    def _handle_ping(self):\n        pass\n    def run(self, kind):\n        getattr(self, f'_handle_{kind}')()",
      'def build():\n    def step():\n        pass\n    return locals()',
    ],
  }),
  unused('unused-variable', {
    on: ['assignment'],
    read: variable,
    flags: [
      'def run(rows):\n    total = 0\n    return rows',
      'def run(job):\n    result = job.start()\n    log("no result", result=job.result)',
      'def run(fast):\n    mode = 1\n    if fast:\n        mode = 2',
      '_LIMIT = 10',
    ],
    allows: [
      'LIMIT = 10',
      'def run():\n    total = 0\n    return f"{total:>4}"',
      'def run():\n    total = 0\n    return lambda: total',
      'def run():\n    global total\n    total = 0',
      'def run(pair):\n    first, second = pair\n    return first',
      'def run():\n    _ = start()\n    __tracebackhide__ = True',
      'def run():\n    title = "a"\n    return render(**locals())',
      'def run(frame):\n    limit = 3\n    return frame.query("size > @limit")',
      'def run():\n    app = QApplication([])\n    show()',
      'def run():\n    total = 0  # noqa: F841',
      'def run():\n    class Meta:\n        ordering = 1\n    return Meta',
      'class Order(Model):\n    _name = "order"',
      '_cache = None\ndef get():\n    return _cache',
    ],
  }),
  unused('unused-type', {
    on: ['class_definition'],
    // A base class may keep a list of its subclasses.
    read: (node) =>
      node.child('superclasses')?.named.every(({ text }) => PLAIN_BASE.test(text)) === false
        ? undefined
        : definition(node),
    flags: ['class _Row:\n    pass', '@dataclass\nclass _Row(Generic[T]):\n    size: int'],
    allows: [
      'class Row:\n    pass',
      'class _Row:\n    pass\ndef first() -> "_Row":\n    pass',
      'class _Csv(Plugin):\n    pass',
    ],
  }),
  pythonImports,
  unreachable({
    bodies: ['block'],
    exits: ['return_statement', 'raise_statement', 'break_statement', 'continue_statement'],
    // A `yield` that never runs still makes its function a generator.
    isNeeded: containing(/\byield\b/),
    flags: ['def run():\n    return 1\n    clean_up()'],
    allows: [
      'def run(a):\n    if a:\n        return 1\n    clean_up()',
      'def rows():\n    return\n    yield',
    ],
  }),
]
