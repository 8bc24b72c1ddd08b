import type { Span } from '../../model/span.ts'
import { is, type MaybeNode, type SyntaxNode, type SyntaxTree } from '../syntax/node.ts'

/** `#[test]`, `#[tokio::test]` and `#[bench]`, and the marks of the crates that stand in for them. */
const TEST_MARK =
  /^(?:(?:\w*::)*(?:test|bench|rstest|test_case|test_matrix|proptest|quickcheck)|wasm_bindgen_test|pg_test)$/

/** The items that are compiled only for tests, each from its first attribute or doc comment to its end. None lies in another. */
export function rustTests({ nodes }: SyntaxTree): Span[] {
  const spans: Span[] = []
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index] as SyntaxNode
    const item = is(node, 'attribute_item', 'inner_attribute_item') && marksTest(node) && markedBy(node)
    if (!item) continue
    const startLine = firstLineOf(item.index < node.index ? item : node)
    // An inner attribute can stand after tests that its module holds.
    while ((spans.at(-1)?.startLine ?? 0) >= startLine) spans.pop()
    spans.push({ startLine, endLine: (item.children.at(-1) ?? item).endLine })
    index = item.endIndex - 1
  }
  return spans
}

function marksTest(attributeItem: SyntaxNode): boolean {
  const [name, input] = attributeItem.named.find((child) => is(child, 'attribute'))?.named ?? []
  if (!name) return false
  return name.text === 'cfg' ? input !== undefined && needsTest(input) : TEST_MARK.test(name.text)
}

/** Whether a condition of `cfg` can hold only in a test build. Inner lists come later in the tree, and are judged first. */
function needsTest(condition: SyntaxNode): boolean {
  const needing = new Set<SyntaxNode>()
  for (const list of condition.subtree.filter((node) => is(node, 'token_tree')).reverse()) {
    const terms = list.named
      .filter((term) => is(term, 'identifier'))
      .map((term) =>
        is(term.next, 'token_tree') ? needing.has(term.next as SyntaxNode) : /^(doc)?test$/.test(term.text),
      )
    const operator = list.previous?.text
    const isNeeded = operator === 'any' ? !terms.includes(false) : operator !== 'not'
    if (isNeeded && terms.includes(true)) needing.add(list)
  }
  return needing.has(condition)
}

/** An inner attribute speaks of the file or module that it stands in. Arms and some fields hold their attributes. */
function markedBy(attribute: SyntaxNode): MaybeNode {
  const { parent } = attribute
  if (is(attribute, 'inner_attribute_item')) return is(parent, 'declaration_list') ? parent?.parent : parent
  if (is(parent, 'match_arm', 'field_initializer', 'shorthand_field_initializer')) return parent
  let item = attribute.next
  while (item && (item.isComment || is(item, 'attribute_item'))) item = item.next
  return item ?? attribute
}

const belongsToNext = (node: MaybeNode): node is SyntaxNode =>
  is(node, 'attribute_item') || (node?.isComment === true && /^\/(\/\/(?!\/)|\*\*(?![*/]))/.test(node.text))

function firstLineOf(node: SyntaxNode): number {
  let first = node
  while (belongsToNext(first.previous)) first = first.previous
  return node.parent ? first.startLine : 1
}
