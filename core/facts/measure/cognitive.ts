/** Cognitive complexity. As with CC, a nested function is scored by itself, and its nesting starts afresh. */
import { runsIn, type TangleTable } from '../languages/tangle.ts'
import type { SyntaxNode, SyntaxTree } from '../syntax/node.ts'
import { chainFrom } from './chains.ts'
import { holds, type NodeTraits, type TraitsOf } from './node-traits.ts'

export interface Tangle {
  cognitive: number
  /** How many of its decisions only stand in for a missing value, and steer no branch. */
  flat: number
}

export interface Tangles {
  /** By each function's node, outer ones first. */
  functions: Map<SyntaxNode, Tangle>
  topLevel: Tangle
  /** The nodes that lie in no function, with each outermost function standing as one. */
  outside: SyntaxNode[]
}

/** What holds for all the code beneath a node. */
interface Region {
  node: SyntaxNode | undefined
  outer: Region | undefined
  tangle: Tangle
  nesting: number
  /** Its node has a head, which is not nested as its bodies are. */
  hasHead: boolean
  /** Shorthand is not flat in a condition, nor where it is no part of the function's CC. */
  allowsFlat: boolean
}

const HEAD_FIELDS = new Set<string | undefined>([
  'condition',
  'initializer',
  'init',
  'increment',
  'update',
  'left',
  'right',
  'value',
  'subject',
  'parameter',
])

export function measureTangles({ nodes }: SyntaxTree, table: TangleTable, traitsOf: TraitsOf): Tangles {
  const topLevel: Tangle = { cognitive: 0, flat: 0 }
  const tangles: Tangles = { functions: new Map(), topLevel, outside: [] }
  const chained = new Set<SyntaxNode>()
  let region = regionOf(topLevel)
  for (const node of nodes) {
    const traits = traitsOf(node)
    region = regionAt(node, traits, region, tangles)
    if (region.tangle === topLevel) tangles.outside.push(node)
    if (!traits.mayTangle) continue
    if (holds(traits.function, node)) {
      region = regionOf({ cognitive: 0, flat: 0 }, node, region)
      tangles.functions.set(node, region.tangle)
    } else if (!holds(traits.logic, node)) region = score(node, traits, region)
    else if (!chained.has(node))
      for (const link of scoreChain(node, region, table, traitsOf)) chained.add(link)
  }
  return tangles
}

/** The region that a node lies in, from that of the node before it. */
function regionAt(node: SyntaxNode, traits: NodeTraits, last: Region, tangles: Tangles): Region {
  let region = last
  while (region.outer && !region.node?.contains(node)) region = region.outer
  if (region.hasHead && node.parent === region.node && HEAD_FIELDS.has(node.field))
    return headOf(node, region)
  return holds(traits.detached, node) ? detachedFrom(node, region, tangles) : region
}

function regionOf(tangle: Tangle, node?: SyntaxNode, outer?: Region): Region {
  return { node, outer, tangle, nesting: 0, hasHead: false, allowsFlat: true }
}

const headOf = (node: SyntaxNode, outer: Region): Region => ({
  ...outer,
  node,
  outer,
  nesting: outer.nesting - 1,
  hasHead: false,
  allowsFlat: outer.allowsFlat && node.field !== 'condition',
})

/** A field's value or a method's decorator is read with the code around its class. */
function detachedFrom(node: SyntaxNode, outer: Region, { functions, topLevel }: Tangles): Region {
  const isOnFunction = node.parent !== undefined && functions.has(node.parent)
  const around = (isOnFunction ? outer.outer : undefined) ?? outer
  return { ...around, node, outer, hasHead: false, allowsFlat: around.tangle === topLevel }
}

/** Adds what a node costs, and gives the region that its children lie in. */
function score(node: SyntaxNode, traits: NodeTraits, outer: Region): Region {
  const { tangle, nesting } = outer
  if (holds(traits.step, node)) tangle.cognitive++
  if (holds(traits.shorthand, node)) {
    if (outer.allowsFlat && holds(traits.decision, node)) tangle.flat++
    return outer
  }
  if (holds(traits.rung, node)) return { ...outer, node, outer, nesting: Math.max(1, nesting), hasHead: true }
  const isStructure = holds(traits.structure, node)
  if (isStructure) tangle.cognitive += 1 + nesting
  else if (!holds(traits.nest, node)) return outer
  return { ...outer, node, outer, nesting: nesting + 1, hasHead: isStructure }
}

/** Adds what a whole chain of "and" and "or" costs, and gives the nodes that this has dealt with. */
function scoreChain(root: SyntaxNode, region: Region, table: TangleTable, traitsOf: TraitsOf): SyntaxNode[] {
  const chain = chainFrom(root, table.wrappers, traitsOf)
  const isDefault = table.isDefault?.(chain) ?? false
  if (!isDefault) region.tangle.cognitive += table.costOf?.(chain) ?? runsIn(chain).length
  if (region.allowsFlat) {
    region.tangle.flat += chain.links.filter(
      (link) => isDefault || holds(traitsOf(link).shorthand, link),
    ).length
  }
  return chain.links
}
