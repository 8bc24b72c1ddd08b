/** The manual names all that the product offers, and its links lead somewhere. */
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { ALERT_KINDS, THRESHOLD_NAMES } from '../core/detectors/index.ts'
import { IN_MEMORY, openDatabase } from '../db/database.ts'
import { createProgram } from '../server/cli/program.ts'
import { FILE_LISTS } from '../server/formats/inspect-lists.ts'
import { SCAN_LISTS } from '../server/formats/scan-lists.ts'
import { STUDY_LISTS } from '../server/formats/study.ts'
import { createApp } from '../server/http/app.ts'
import { LIMITS } from '../server/system/limits.ts'

const root = fileURLToPath(new URL('..', import.meta.url))
const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith('.md'),
)
const textOf = (path) => readFileSync(join(root, path), 'utf8')
const quoted = pages.flatMap((page) => textOf(page).match(/```[^]*?```|`[^`]+`/g)).join('\n')

const { commands } = createProgram()
const columnsOf = (lists, empty) =>
  Object.entries(lists).flatMap(([name, listOf]) => [
    name,
    ...listOf(empty).columns.map((column) => column.name),
  ])

const OFFERS = {
  commands: commands.map((command) => command.name()),
  flags: commands.flatMap(({ options }) => options.map(({ long }) => long)),
  'lists and columns': [
    ...columnsOf(SCAN_LISTS),
    ...columnsOf(FILE_LISTS, { files: [], skipped: [], clones: [] }),
    ...columnsOf(STUDY_LISTS, { scans: [], study: { figures: [], differences: [] } }),
  ],
  routes: createApp(openDatabase(IN_MEMORY), undefined)
    .routes.filter(({ path }) => path.startsWith('/api/'))
    .map(({ path }) => path.replace(/^\/api(\/scans\/:id(?=\/))?/, '').replace(':id', 'ID')),
  'kinds of alert and thresholds': [...ALERT_KINDS, ...THRESHOLD_NAMES],
  limits: Object.values(LIMITS).map(({ variable }) => variable),
}

test.each(Object.entries(OFFERS))('the manual has all the %s', (_, names) => {
  expect(names.length).toBeGreaterThan(5)
  expect(
    names.filter(
      (name) => !new RegExp(`${name.startsWith('/') ? '' : '(?<![\\w-])'}${name}(?![\\w-])`).test(quoted),
    ),
  ).toEqual([])
})

const anchorsIn = (path) =>
  Array.from(textOf(path).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

test.each(pages)('the links of %s lead somewhere', (page) => {
  const broken = Array.from(textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)).filter(
    ([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page
      return !existsSync(join(root, target)) || (anchor && !anchorsIn(target).includes(anchor))
    },
  )
  expect(broken.map(([link]) => link)).toEqual([])
})
