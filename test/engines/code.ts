/** Digests of the code that decides what is stored, for the changes that no recorded question shows. */
import { readdirSync, readFileSync } from 'node:fs'
import { is } from '../../core/facts/syntax/node.ts'
import { parserFor, parseWith } from '../../server/jobs/parser/parser.ts'
import { digestOf } from './digest.ts'

const ROOT = new URL('../../', import.meta.url)
const FOLDERS = ['core/facts', 'core/select']
/** These apply to stored scans, or only describe them. */
const DECIDE_NOTHING = /\/(engines|filters|settings)\.ts$/
const PARSERS = ['@vscode/tree-sitter-wasm', 'tree-sitter-c-sharp', 'web-tree-sitter']
const INERT_KINDS = [
  ...['comment', ',', 'export', 'import_statement'],
  ...['interface_declaration', 'type_alias_declaration', 'type_annotation', 'type_arguments'],
]
const INERT_KEYS = ['why', 'better', 'flags', 'allows']

const read = (path) => readFileSync(new URL(path, ROOT), 'utf8')
const keyOf = (node) => (is(node, 'pair') ? node.child('key').text : undefined)
const valueIn = (object, key) => object.children.find((pair) => keyOf(pair) === key)?.child('value')

/** A rule has an id, and a shared pattern stands under one. */
function ruleIdOf(node) {
  if (!is(node, 'object') || !valueIn(node, 'why')) return undefined
  return (valueIn(node, 'id')?.text ?? keyOf(node.parent))?.replaceAll("'", '')
}

/** One digest for each rule of the file and one for the rest, without layout, comments, types or wording. */
function digestsOf(path, root) {
  const rules = []
  const tokensOf = (node) => {
    if (is(node, ...INERT_KINDS) || INERT_KEYS.includes(keyOf(node))) return []
    const tokens = node.children.length === 0 ? [node.text] : node.children.flatMap(tokensOf)
    const id = ruleIdOf(node)
    if (id) rules.push([`${path} ${id}`, digestOf(tokens)])
    return id ? [] : tokens
  }
  const rest = tokensOf(root)
  return [...(rest.length > 0 ? [[path, digestOf(rest)]] : []), ...rules]
}

export async function readCodeDigests() {
  const parser = await parserFor('typescript')
  const { dependencies, devDependencies } = JSON.parse(read('package.json'))
  const paths = FOLDERS.flatMap((folder) =>
    readdirSync(new URL(folder, ROOT), { recursive: true }).map((name) =>
      `${folder}/${name}`.replaceAll('\\', '/'),
    ),
  ).filter((path) => path.endsWith('.ts') && !DECIDE_NOTHING.test(path))
  return [
    ...PARSERS.map((name) => [name, dependencies[name] ?? devDependencies[name]]),
    ...paths.sort().flatMap((path) => digestsOf(path, parseWith(parser, read(path)).nodes[0])),
  ]
}
