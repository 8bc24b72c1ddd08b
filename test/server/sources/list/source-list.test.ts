import fc from 'fast-check'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { AppError } from '../../../../core/model/errors.ts'
import { parseSourceList } from '../../../../server/sources/list/source-list.ts'
import { scratch } from '../../../support/repo.ts'

const A = 'acme/shop'
const B = 'https://example.org/acme/till.git'

test.each([
  ['one a line', `\uFEFF# ours\r\n\r\n${A}  \r\n// theirs\r\n${B}\r\n${A}`],
  ['a header', `Repository URL\n${A}\n${B}\n`],
  ['remarks', `${A} the shop\n${B}  # old, "slow\n`],
  ['one line', `${A}, ${B}`],
  ['words on one line', `${A} ${B}`],
  ['several on a line', `${A},${A}\n${A},${B}\n`],
  ['trailing commas', `"${A}",\n"${B}",\n`],
  ['bullets', `- [ ] \`${A}\`\n2. [Till](${B}) is old\n`],
  ['a Markdown table', `| Team | Repo |\n|---|:--|\n| One | ${A} |\n| Two | <${B}> |\n`],
  ['CSV', `name,homepage,repo\nShop,https://example.org/a,${A}\n"Till,\nold",https://example.org/b,${B}\n`],
  ['CSV with no header', `Shop,1/2/2024,${A}\nTill,n/a,${B}\n`],
  ['CSV with other headings', `Dienst;Adresse\nShop;${A}\nKasse #2;${B}\n`],
  ['a sheet with a title', `sep=;\nOur services;\n;\n#;URL\n1;${A}\n2;${B}\n`],
  ['tabs and an empty first cell', `team\tnameWithOwner\n\t${A}\nTwo\t${B}\n`],
  ['a row added below a table', `name,url\nShop,${A}\n${B}\n`],
])('reads %s', (_, text) => {
  expect(parseSourceList(text)).toEqual([A, B])
})

test('joins a column of owners to one of names', () => {
  expect(parseSourceList('owner,name,stars\nacme,shop,3\n')).toEqual([A])
})

test('keeps a mistyped first entry, so that it is reported', () => {
  expect(parseSourceList(`acmeshop\n${B}`)).toEqual(['acmeshop', B])
})

test('keeps a path whole, whatever it holds', () => {
  const path = join(scratch(), 'Smith, Jones #2; old')
  mkdirSync(path)
  expect(parseSourceList(`${path}\n${A}, the shop\n/no such/folder`)).toEqual([path, A, '/no such/folder'])
})

test('names an open quotation mark', () => {
  expect(() => parseSourceList(`name,url\n"Shop,${A}\n`)).toThrow('cannot be read as CSV')
})

test('any text gives distinct entries or a typed error', () => {
  const piece = fc.oneof(
    fc.constantFrom(A, B, 'repo', 'owner', 'name', ...',;\t|"\'#\n\r\0 -'),
    fc.string({ unit: 'binary', maxLength: 3 }),
  )
  fc.assert(
    fc.property(fc.array(piece, { size: 'medium' }), (pieces) => {
      let sources = []
      try {
        sources = parseSourceList(pieces.join(''))
      } catch (error) {
        expect(error).toBeInstanceOf(AppError)
      }
      expect([...new Set(sources)].filter((source) => source.trim())).toEqual(sources)
    }),
    { seed: 4, numRuns: 500 },
  )
})
