/** Types that are spelled out again where they could be named or extended. */
import { is, ofKind, type SyntaxNode } from '../../syntax/node.ts'
import { oncePer } from '../python/match/search.ts'
import type { Repetition, Rule } from '../rule.ts'
import { hashCode, isSmall, keyOf } from '../shared/repetition.ts'
import { parts } from './match/expressions.ts'

const BODIES = ['object_type', 'interface_body']
/** Smaller types are often alike by chance, so they need the same name as well, or a third occurrence. */
const TELLING_MEMBERS = 5
const MEMBERS_IN_A_RUN = 5
/** Each component or function has its own. */
const LOCAL_NAME = /^I?(?:Props|State|Options|Params|Args)$/

const FIVE_MEMBERS = 'id: string; name: string; size: number; owner: User; tags: string[]'

export const repeatedTypeRules: Rule[] = [
  {
    id: 'type-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The project spells out this object type more than once, member for member, so the two can drift apart.',
    better: 'Declare it once, with a name, and import it.',
    flags: [
      `interface Row { ${FIVE_MEMBERS} }\nlet rows: { ${FIVE_MEMBERS} }[]`,
      'interface MenuItem { label: string; value: string }\n'.repeat(2),
      'let row: { id: string; name: string; size: number }\n'.repeat(3),
    ],
    allows: [
      'let from: { x: number; y: number }\n'.repeat(3),
      'interface Props { label: string; value: string }\n'.repeat(2),
      `interface Row extends Base { ${FIVE_MEMBERS} }\ninterface Cell extends Other { ${FIVE_MEMBERS} }`,
    ],
    on: BODIES,
    matches: (body) => parts(body).length >= (nameOf(body) ? 2 : 3) && isSmall(body) && !isExtension(body),
    ifRepeated: repetitionOf,
  },
  {
    id: 'members-written-again',
    advice: true,
    reviewOnly: true,
    why: 'Another type has these members too, five or more in a row and with the same types.',
    better: 'Declare them once, and extend that type or `Pick` from it.',
    flags: [`interface Row { ${FIVE_MEMBERS} }\ninterface OpenRow { ${FIVE_MEMBERS}; openedAt: Date }`],
    allows: [`interface Row { ${FIVE_MEMBERS} }\ninterface Cell { id: string; name: string; size: number }`],
    on: ['property_signature'],
    matches: (member) => runFrom(member).length === MEMBERS_IN_A_RUN,
    focus: (member) => ({ startLine: member.startLine, endLine: (runFrom(member).at(-1) ?? member).endLine }),
    ifRepeated: (member) => ({ key: keyOf('run', runFrom(member).map(hashOfMember)), times: 2 }),
  },
]

/** A member is part of its type and of up to five runs. */
const hashOfMember = oncePer((member: SyntaxNode) => hashCode(member))

function nameOf({ parent }: SyntaxNode): string {
  const name = ofKind(parent, 'interface_declaration', 'type_alias_declaration')?.child('name')?.text ?? ''
  return LOCAL_NAME.test(name) ? '' : name
}

const isExtension = ({ previous, parent }: SyntaxNode): boolean =>
  is(previous, 'extends_type_clause') || is(parent, 'intersection_type')

function repetitionOf(body: SyntaxNode): Repetition {
  const hashes = parts(body)
    .map(hashOfMember)
    .sort((a, b) => a - b)
  if (hashes.length >= TELLING_MEMBERS) return { key: keyOf('', hashes), times: 2 }
  const name = nameOf(body)
  return { key: keyOf(name, hashes), times: name ? 2 : 3 }
}

function runFrom(first: SyntaxNode): SyntaxNode[] {
  const run: SyntaxNode[] = []
  for (let next: SyntaxNode | undefined = first; next && run.length < MEMBERS_IN_A_RUN; next = next.next) {
    if (!next.isNamed || next.isComment) continue
    if (next.kind !== 'property_signature' || !isSmall(next)) break
    run.push(next)
  }
  return run
}
