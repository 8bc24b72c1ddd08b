import fc from 'fast-check'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { AppError } from '../../../../core/model/errors.ts'
import { parseSourceList } from '../../../../server/sources/list/source-list.ts'
import { scratch } from '../../../support/repo.ts'

const A = 'acme/shop'
const B = 'https://example.org/acme/till.git'

const entriesOf = (text) => parseSourceList(text).entries
const notesOf = (text) =>
  parseSourceList(text)
    .notes.map(({ message }) => message)
    .join(' ')

function folderNamed(name) {
  const path = join(scratch(), name)
  mkdirSync(path)
  return path
}

test.each([
  ['one a line', `\uFEFF# ours\r\n\r\n${A}  \r\n// theirs\r\n${B}\r\n${A}`],
  ['comments after them', `${A} #1\n${B}  # old, "slow\n`],
  ['one line', `${A}, ${B} # both, for now`],
  ['a code fence', `\`\`\`text\n${A}\n${B}\n\`\`\``],
  ['words on one line', `${A} ${B}`],
  ['quoted words', `"${A}" "${B}"`],
  ['several on a line', `${A},${A}\n${A},${B}\n`],
  ['mixed separators', `${A}, ${A};${B} | ${A}\t${B}`],
  ['trailing commas', `"${A}",\n"${B}",\n`],
  ['bullets', `- [ ] \`${A}\`\n2. [The till](${B})\n`],
  ['links on one line', `[Shop](${A}) [Till](${B})`],
])('reads %s, with nothing to say', (_, text) => {
  expect(parseSourceList(text)).toMatchObject({ entries: [A, B], notes: [] })
})

test.each([
  ['a header', `Repository URL\n${A}\n${B}\n`, 'Took "Repository URL" for the list\'s header.'],
  ['a header over several on a line', `owner/name\n${A}, ${B}\n`, '"owner/name"'],
  ['remarks', `${A} the shop\nTill: ${B}\n`, '"the shop" and "Till:"'],
  ['a remark that names a folder here', `${A} the test app\n${B} docs\n`, '"the test app" and "docs"'],
  ['descriptions', `- [Shop](${A}) - CI/CD for the shop\n- ${B} — a till\n`, '"- CI/CD for the shop"'],
  [
    'what `gh repo list` prints',
    `${A}\tCI/CD tools\tpublic\n${B}\tSee https://example.org/docs\tprivate\n`,
    '"CI/CD tools public"',
  ],
  ['a Markdown table', `| Team | Repo |\n|---|:--|\n| One | ${A} |\n| Two | <${B}> |\n`, 'under "Repo"'],
  [
    'CSV',
    `name,homepage,repo\nShop,https://example.org/a,${A}\n"Till,\nold",https://example.org/b,${B}\n`,
    'Took "name, homepage, repo" for the list\'s header, and read only what stands under "repo".',
  ],
  ['CSV with no header', `Shop,1/2/2024,${A}\nthe CI/CD till,n/a,${B}\n`, '"Shop 1/2/2024"'],
  ['CSV with other headings', `Dienst;Adresse\nShop;${A}\nKasse #2;${B}\n`, 'under "Adresse"'],
  [
    'a sheet with a title',
    `sep=;\nRepositories;\n;\n#;URL\n#1;${A}\n2;${B}\n`,
    '"Repositories" and "#, URL"',
  ],
  ['tabs and an empty first cell', `team\tnameWithOwner\n\t${A}\nTwo\t${B}\n`, 'under "nameWithOwner"'],
  ['a row added below a table', `name,url\nShop,${A}\n${B}\n`, 'under "url"'],
  ['a source added after a row', `name,url\nShop,${A},${B}\n`, 'under "url"'],
  ['a row with no source', `name,url\nShop,${A}\nBlog,\nTill,${B}\n`, 'no repository: "Blog"'],
])('reads %s, and says what it passed over', (_, text, note) => {
  expect(entriesOf(text)).toEqual([A, B])
  expect(notesOf(text)).toContain(note)
})

test('joins a column of owners to one of names', () => {
  expect(entriesOf('Our shops\nowner,name,stars\nacme,shop,3\n')).toEqual([A])
})

test.each([', ', ',', ' ', ';', '\t', ' | ', '\n'])(
  'keeps a mistyped entry wherever it stands, by %j',
  (gap) => {
    for (const good of [
      [A, B, 'acme/blog', 'git@example.org:a/b'],
      ['a', 'b c', 'd', 'e'].map(folderNamed),
    ]) {
      for (const mistyped of ['gamma', 'http:/host/x', 'https//host/x', '/no/such']) {
        for (const position of [0, 2, 4]) {
          const typed = good.toSpliced(position, 0, mistyped)
          // A missing path could have a space in it, so it is reported together with the word after it.
          if (gap === ' ' && mistyped === '/no/such' && good[position]?.startsWith('acme')) continue
          expect(entriesOf(typed.join(gap))).toEqual(typed)
        }
      }
    }
  },
)

test.each([
  [`${A} gamma`, [A, 'gamma']],
  [`alpha, beta\n${A}, ${B}`, ['alpha', 'beta', A, B]],
  [`name,url\nShop,${A}\nTill,gamma\ndelta`, [A, 'gamma', 'delta']],
  [`git/git\n${A}`, ['git/git', A]],
  [`"https://example.org/a,b"\n${A}`, ['https://example.org/a,b', A]],
])('takes every entry of %j', (text, entries) => {
  expect(entriesOf(text)).toEqual(entries)
})

test('keeps a path whole, whatever it holds', () => {
  const path = folderNamed('Smith, Jones #2; old')
  expect(entriesOf(`${path}\n${A}, the shop\n/no such/folder`)).toEqual([path, A, '/no such/folder'])
})

test('a note shows no password', () => {
  expect(notesOf(`url,mirror\n${A},\n,https://me:secret@example.org/a`)).toContain('"https://example.org/a"')
})

test('names an open quotation mark', () => {
  expect(() => parseSourceList(`name,url\n"Shop,${A}\n`)).toThrow('cannot be read as CSV')
})

test('every word of a list with no header is an entry or is quoted in a note', () => {
  const word = fc.constantFrom('acme/shop', 'https://example.org/', 'gamma', 'http:/host/', '/no/such')
  const gap = fc.constantFrom(' ', ', ', ',', ';', '\t', '\n', ' | ')
  fc.assert(
    fc.property(fc.array(fc.tuple(word, gap), { maxLength: 9 }), (pairs) => {
      const text = `${A}\n${pairs.map(([name, after], position) => name + position + after).join('')}`
      const told = entriesOf(text).join(' ') + notesOf(text)
      for (const [position, [name]] of pairs.entries()) expect(told).toContain(name + position)
    }),
    { seed: 4, numRuns: 500 },
  )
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
        sources = entriesOf(pieces.join(''))
      } catch (error) {
        expect(error).toBeInstanceOf(AppError)
      }
      expect([...new Set(sources)].filter((source) => source.trim())).toEqual(sources)
    }),
    { seed: 4, numRuns: 500 },
  )
})
