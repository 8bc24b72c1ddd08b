import { describe, expect, test } from 'vitest'
import { LANGUAGES } from '../../../../core/facts/languages/index.ts'
import { parserFor } from '../../../../server/jobs/parser/parser.ts'
import { highlight } from '../../../../web/components/highlight.ts'
import { LADDERS } from '../../../support/ladders.ts'
import { factsOf, spansOf } from '../../../support/language.ts'
import { measure } from '../../../support/measure.ts'

const TABLES = [
  'functions',
  'scopes',
  'detached',
  'decisions',
  'cloneCandidates',
  'boilerplate',
  'operations',
  'branches',
]

describe.each(LANGUAGES.filter(({ id }) => id in LADDERS))('$name', (language) => {
  const [[extension, grammar]] = Object.entries(language.grammars)
  const path = `a${extension}`
  const ladder = LADDERS[language.id]

  test('names only kinds of node that its grammar has', async () => {
    const { types } = (await parserFor(grammar)).language
    const { wrappers, ...tangle } = language.tangle
    const tables = [
      ...TABLES.map((table) => language[table]),
      ...Object.values({ ...tangle, ...language.topLevel }),
    ]
    const kinds = [
      ...tables.flatMap(Object.keys),
      ...wrappers,
      ...language.identifiers,
      ...language.literals.keys(),
    ]
    expect(kinds.filter((kind) => !types.includes(kind))).toEqual([])
  })

  test('has five or more rules that give advice', () => {
    expect(
      Object.values(language.rules)
        .flat()
        .filter(({ advice }) => advice).length,
    ).toBeGreaterThanOrEqual(5)
  })

  test('measures three like ifs', async () => {
    const { counts, partlyParsed, facts } = await measure(path, ladder)
    expect(partlyParsed).toBe(false)
    expect(counts).toMatchObject({ lines: 18, codeLines: 15, cloneLines: 12, ruleLines: 3, flaggedLines: 12 })
    expect(facts.functions).toMatchObject([{ name: 'run', startLine: 2, endLine: 18, cc: 7, size: 14 }])
    expect(spansOf(facts.clones)).toBe('3-7 8-12 13-17')
    expect(facts.review.branches.map(({ spans }) => spansOf(spans))).toEqual(['3-7 8-12 13-17'])
  })

  test('knows a function again under another name, and its code under other names and values', async () => {
    const renamed = ladder.replace('run', 'walk')
    const edited = ladder.replaceAll('found', 'hits').replaceAll('+ 1', '+ 20')
    const [original, ...copies] = await Promise.all(
      [ladder, renamed, edited].map((text) => factsOf(path, text)),
    )
    expect(copies[0].functions[0].bodyHash).toBe(original.functions[0].bodyHash)
    expect(original.windows).not.toEqual([])
    expect(copies[1].windows).toEqual(original.windows)
    expect(copies[1].blocks).toEqual(original.blocks)
  })

  test('is measured wherever it is cut off', async () => {
    const starts = Array.from(ladder.matchAll(/\w+|\S/g), ({ index }) => ladder.slice(0, index))
    expect(await Promise.all(starts.map((text) => measure(path, text)))).not.toContain(null)
  })

  test('is coloured by its own keywords', () => {
    const [first, second] = highlight(ladder, language.id, path)
    const keyword = /#include|package|use|import|using|def/.exec(ladder)[0].replace('#', '')
    expect([...first, ...second].find(({ text }) => text === keyword).kind).toMatch(/keyword|directive/)
  })
})
