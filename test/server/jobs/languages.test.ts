import { expect, test } from 'vitest'
import { LANGUAGES } from '../../../core/facts/languages/index.ts'
import { LADDERS } from '../../support/ladders.ts'
import { repoWith } from '../../support/scan.ts'
import { csvRows, slopeline } from '../../support/slopeline.ts'

test('one repository is scored in every language that it holds', async () => {
  const languages = LANGUAGES.filter(({ id }) => id in LADDERS)
  const repo = repoWith(
    Object.fromEntries(languages.map(({ id, grammars }) => [`a${Object.keys(grammars)[0]}`, LADDERS[id]])),
  )
  const { stdout } = await slopeline(['inspect', repo.path, '--list', 'files', '--format', 'csv'])
  expect(
    csvRows(stdout)
      .map(({ language, clone_lines }) => `${language} ${clone_lines}`)
      .sort(),
  ).toEqual(languages.map(({ id }) => `${id} 12`).sort())
})

test('C full of macros is scored, with its partly parsed share, and its grade is indicative', async () => {
  const repo = repoWith({
    'plain.c': 'int a(int b)\n{\n\treturn b ? 1 : 2;\n}\n',
    'macros.c':
      'int c(void *d UNUSED)\n{\n\tif (container_of(e, struct f, g))\n\t\treturn 1;\n\treturn 0;\n}\n',
  })
  const scan = (...flags) => slopeline(['scan', repo.path, ...flags])
  const [summary, samples] = await Promise.all([scan(), scan('--list', 'samples', '--format', 'csv')])
  expect(csvRows(samples.stdout)).toMatchObject([
    { files: '2', partly_parsed_files: '1', functions: '2', max_cc: '2', grade: 'A' },
  ])
  expect(summary.stdout).toMatch(/indicative/i)
  expect(summary.stdout).toMatch(/60% of the lines are in files that parse\s+only\s+in\s+part/)
})
