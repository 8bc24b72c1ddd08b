import fc from 'fast-check'
import { expect, test } from 'vitest'
import { moversOf } from '../../../core/analysis/changes/movers.ts'
import { samplesOf } from '../../../core/analysis/trajectory/samples.ts'
import { scopeJumpsOf } from '../../../core/analysis/trajectory/scope-jumps.ts'
import { sumBy } from '../../../core/model/collections.ts'
import { NO_FILTERS } from '../../../core/select/filters.ts'
import { historiesOf } from '../../../core/track/function-history.ts'
import { clonedFunctions, functionWithCc, plainLines } from '../../support/code.ts'
import { fileWith, framesOf, seriesFrom } from '../../support/frames.ts'
import { measure } from '../../support/measure.ts'

/** The movers from the first of these trees to the last, measured by the real engine. */
async function moversAcross(trees, filters = NO_FILTERS) {
  const measured = async ([path, text]) => ({
    ...fileWith(path, {}, { blob: text, isTest: path.startsWith('tests/') }),
    ...(await measure(path, text)),
  })
  const frames = framesOf(
    ...(await Promise.all(trees.map((tree) => Promise.all(Object.entries(tree).map(measured))))),
  )
  const whole = seriesFrom(frames)
  const series = whole.filter(filters)
  const ends = [series.frames[0], series.frames.at(-1)]
  return {
    samples: samplesOf(series),
    ...moversOf(series, ends, historiesOf(whole.functionTracks()), filters),
  }
}

const piece = fc.oneof(
  fc
    .tuple(fc.constantFrom('run', 'load', 'save'), fc.integer({ min: 2, max: 16 }))
    .map(([name, cc]) => functionWithCc(name, cc)),
  fc.integer({ min: 1, max: 3 }).map((count) => clonedFunctions(count)),
  fc.constantFrom('# a remark\n', 'names = list(table.keys())\n', plainLines(3)),
)
const tree = fc.dictionary(
  fc.constantFrom('a.py', 'b.py', 'pkg/a.py', 'pkg/c.py', 'tests/test_a.py'),
  fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join('')),
)

test('contributions and dilution add up to the change, over any span and through any filter', async () => {
  const filters = fc.record({ folder: fc.constantFrom(null, 'pkg'), tests: fc.boolean() })
  const property = fc.asyncProperty(
    fc.array(tree, { minLength: 2, maxLength: 4 }),
    filters,
    async (trees, chosen) => {
      const { samples, ...movers } = await moversAcross(trees, { ...NO_FILTERS, ...chosen })
      for (const [metric, figure] of Object.entries({
        erosion: 'erosion',
        verbosity: 'verbosity',
        loc: 'lines',
      })) {
        const { movers: listed, others, denominator } = movers[metric]
        const sum = sumBy([...listed, others, denominator], ({ contribution }) => contribution)
        expect(sum).toBeCloseTo((samples.at(-1)[figure] ?? 0) - (samples[0][figure] ?? 0), 12)
      }
    },
  )
  await fc.assert(property, { seed: 5, numRuns: 150 })
})

test('a ratio that falls because tests were added has no mover, only dilution', async () => {
  const source = { 'a.py': clonedFunctions(2) }
  const { verbosity } = await moversAcross([source, { ...source, 'tests/test_a.py': plainLines(30) }])
  expect(verbosity).toMatchObject({
    before: 1,
    after: 0.25,
    movers: [],
    denominator: { contribution: -0.75, change: 30, inTests: 30 },
  })
})

test('a file that moved is no mover, and one that gained is shown with its rules and clone groups', async () => {
  const big = functionWithCc('run', 12)
  const { erosion, verbosity, loc } = await moversAcross([
    { 'a.py': big, 'b.py': clonedFunctions(2) },
    { 'pkg/a.py': big, 'b.py': `${clonedFunctions(3)}names = list(table.keys())\n` },
  ])
  expect(erosion.movers).toEqual([])
  expect(loc.movers.map(({ after, contribution }) => [after.path, contribution])).toEqual([['b.py', 6]])
  expect(verbosity.movers[0].causes.map(({ rule, before, after }) => [rule, before, after])).toEqual([
    [null, 2, 3],
    ['list-of-keys-view', 0, 1],
  ])
})

test('the smaller movers are summed, so a long list still adds up', async () => {
  const many = Object.fromEntries(
    Array.from({ length: 45 }, (_, number) => [`m${number}.py`, plainLines(number + 1)]),
  )
  expect((await moversAcross([{}, many])).loc.others).toEqual({ count: 5, contribution: 15 })
})

test('the scope jumps when a big folder comes or goes, or a big file is skipped, and not when one moves', () => {
  const [own, lib] = [fileWith('src/a.py', { lines: 1000 }), fileWith('src/lib/x/b.py', { lines: 400 })]
  const moved = { ...lib, path: 'deps/b.py' }
  const frames = framesOf(
    [own],
    [own, lib],
    [own, moved],
    [own],
    [{ ...own, reason: 'generated' }, fileWith('src/c.py', { lines: 5 })],
  )
  expect(scopeJumpsOf(seriesFrom(frames))).toEqual([
    { index: 2, path: 'src/lib', lines: 400 },
    { index: 4, path: 'deps', lines: -400 },
    { index: 5, path: 'src/a.py', lines: -1000 },
  ])
})
