import { expect, test } from 'vitest'
import { Scope } from '../../core/select/scope.ts'
import { DEFAULT_SETTINGS } from '../../core/select/settings.ts'
import { measure } from './measure.ts'

const NO_RULES = { folder: '', attributes: [], config: { folder: '', include: [], exclude: [] } }

export const lines = (...texts) => texts.join('\n')

/** The facts of source that must parse whole. */
export async function factsOf(path, source) {
  const { partlyParsed, facts } = await measure(path, source)
  expect(partlyParsed).toBe(false)
  return facts
}

export const spansOf = (spans) => spans.map(({ startLine, endLine }) => `${startLine}-${endLine}`).join(' ')

/** Each row is a body, then the CC of the function that `wrap` puts around it, then that of each closure in it. */
export function testComplexity(path, wrap, rows) {
  test.each(rows)('a function holding `%s` has CC %i', async (body, ...ccs) => {
    expect((await factsOf(path, wrap(body))).functions.map(({ cc }) => cc)).toEqual(ccs)
  })
}

export function testNames(path, rows) {
  test.each(rows)('`%s` holds the functions %j', async (source, names) => {
    expect((await factsOf(path, source)).functions.map(({ name }) => name)).toEqual(names)
  })
}

/** Each row is source, and the lines of the one family of like branches in it. */
export function testBranches(path, rows) {
  test.each(rows)('like branches are found, case %#', async (source, spans) => {
    expect((await factsOf(path, source)).review.branches.map((family) => spansOf(family.spans))).toEqual([
      spans,
    ])
  })
}

/** Paths by what they are taken for: `source`, `test` or the reason why they are skipped. */
export function testPaths(pathsByRole) {
  test.each(Object.entries(pathsByRole))('these paths are %s: %j', (role, paths) => {
    const scope = new Scope(DEFAULT_SETTINGS, NO_RULES)
    const roleOf = ({ skip, isTest }) => skip ?? (isTest ? 'test' : 'source')
    expect(paths.map((path) => roleOf(scope.place(path)))).toEqual(paths.map(() => role))
  })
}
