/**
 * Python's imports also run a module, and pass names on to other files. A blob does not know whether it is an
 * `__init__.py`, so only those imports are judged that are seldom made for either reason.
 */
import { is, only, same, type MaybeNode, type SyntaxNode, type SyntaxTree } from '../../syntax/node.ts'
import { oncePer } from '../python/match/search.ts'
import { unused, type Declaration } from './declarations.ts'
import { rootOf, timesNamed } from './names.ts'
import { namesInPython } from './python-names.ts'
import { isWaived } from './waivers.ts'

const QUIET_MODULES = new Set(
  `abc argparse ast asyncio base64 bisect calendar collections concurrent configparser contextlib contextvars copy csv
  dataclasses datetime decimal difflib enum errno fnmatch fractions functools gc getpass glob gzip hashlib heapq hmac
  html http importlib inspect io ipaddress itertools json logging math mimetypes multiprocessing operator os pathlib
  pickle platform pprint queue random re secrets select shlex shutil signal socket sqlite3 ssl stat statistics string
  struct subprocess sys tarfile tempfile textwrap threading time traceback types typing typing_extensions unicodedata
  unittest urllib uuid warnings weakref webbrowser zipfile zlib
  aiohttp click fastapi flask httpx numpy pandas pydantic requests rich scipy sklearn sqlalchemy typer yaml`.split(
    /\s+/,
  ),
)

const IMPORTS = ['import_statement', 'import_from_statement']

const isImported = ({ field, parent }: SyntaxNode): boolean => field === 'name' && is(parent, ...IMPORTS)

const boundName = (imported: SyntaxNode): MaybeNode => imported.child('alias') ?? imported.children[0]

/** A file that uses less than half of what it imports by name, or defines nothing, is there to pass names on. */
const passesNamesOn = oncePer(({ nodes, types }: SyntaxTree) => {
  const names = nodes.filter((node) => isImported(node) && is(node.parent, 'import_from_statement'))
  const idle = names.filter(
    (node) => timesNamed(namesInPython, boundName(node)?.text ?? '', rootOf(node)) < 2,
  )
  const doesAnything = types.some(({ kind }) =>
    ['function_definition', 'class_definition', 'call'].includes(kind),
  )
  return !doesAnything || (idle.length > 4 && idle.length > names.length / 2)
})

function imported(node: SyntaxNode): Declaration | undefined {
  const statement = node.parent
  // Under a `try` or an `if`, an import tests whether a module is there, or picks one for other files.
  if (!statement || !isImported(node) || !isUnconditional(statement)) return undefined
  const module = is(statement, 'import_statement') ? node : statement.child('module_name')
  if (!isQuiet(module) || isPassedOn(node) || isWaived(statement)) return undefined
  return { name: boundName(node), whole: node, scope: rootOf(node), uses: namesInPython }
}

/** `import json as json` is how a typed module says that it passes a name on. */
const isPassedOn = (node: SyntaxNode): boolean =>
  same(node.child('alias'), only(node.child('name')?.children)) || passesNamesOn(node.tree)

const isQuiet = (module: MaybeNode): boolean => QUIET_MODULES.has(module?.text.split(/\W/, 1)[0] ?? '')

const isUnconditional = ({ parent }: SyntaxNode): boolean =>
  is(parent, 'module') || is(parent?.parent, 'function_definition')

export const pythonImports = unused('unused-import', {
  on: ['dotted_name', 'aliased_import'],
  read: imported,
  flags: [
    'import os\nrun()',
    'from typing import Any, Optional\ndef run(a: Any):\n    """Optional work."""',
    'import numpy as np\nrun()',
    'from datetime import datetime\nrun()',
  ],
  allows: [
    'import os.path\nos.getcwd()',
    'from typing import Any\ndef run(a: "Any"):\n    pass',
    'from typing import List\nrows = load()  # type: List[int]',
    'from .core import Engine\nrun()',
    'import readline\nrun()',
    'from json import dumps as dumps\nrun()',
    'from json import (  # noqa: F401\n    dumps,\n)\nrun()',
    'from urllib.parse import quote',
    'from urllib.parse import quote, unquote, urljoin, urlparse, urlsplit\nrun()',
    'try:\n    import ssl\nexcept ImportError:\n    warn()',
  ],
})
