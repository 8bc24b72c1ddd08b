import { textMatches } from '../../../syntax/node.ts'
import { isSpelled, type Rule } from '../../rule.ts'
import { calledName, firstLineOf, lastNameOf, partsOf, passedIn } from '../exact/code.ts'

/** Any words after it but another tool's directive are taken for a reason. */
const BLANKET_IGNORE =
  /#\s*(?:(?:type|pyright|ty|pyrefly):\s*ignore|mypy:\s*ignore-errors)\s*(?:$|#\s*(?:noqa|pragma|pylint|nosec)\b)/

export const typeEscapes: Rule[] = [
  {
    id: 'type-check-suppressed',
    advice: true,
    reviewOnly: true,
    why: 'Every type error here is hidden, later ones too, and nothing says which one was meant.',
    better: 'Correct the types, or name the error, as in `# type: ignore[arg-type]`.',
    flags: [
      'total = add(a, b)  # type: ignore',
      'import yaml  # pyright: ignore  # noqa: F401',
      '# mypy: ignore-errors',
    ],
    allows: [
      'total = add(a, b)  # type: ignore[arg-type]',
      'import yaml  # type: ignore  # It ships no stubs.',
      'note = "# type: ignore"',
    ],
    on: ['comment'],
    matches: (node) => textMatches(node, BLANKET_IGNORE) && /^#\s*\w+:|^#\s*noqa/.test(node.text),
  },
  {
    id: 'cast-to-any',
    advice: true,
    reviewOnly: true,
    why: 'The value leaves the type checker, and so does all that is worked out from it.',
    better: 'Cast to the real type or a protocol, or narrow with `isinstance`.',
    flags: ['cast(Any, user).save()', 'row = typing.cast("Any", found)', 'row = t.cast(t.Any, found)'],
    allows: ['row = cast(dict[str, Any], found)', 'column = cast(price, Integer)'],
    on: ['call'],
    matches(node) {
      const [type] = calledName(node) === 'cast' ? passedIn(node) : []
      return lastNameOf(type) === 'Any' || (isSpelled(partsOf(type)[1], 'Any') && type?.kind === 'string')
    },
    focus: firstLineOf,
  },
]
