import { expect, test } from 'vitest'
import { NO_FILTERS } from '../../../core/select/filters.ts'
import { readCulprits } from '../../../server/app/alerts.ts'
import { mergesMainLine } from '../../../server/jobs/hidden-line.ts'
import { functionWithCc, plainLines } from '../../support/code.ts'
import { ledger } from '../../support/ledger.ts'
import { createRepo } from '../../support/repo.ts'
import { column, scan } from '../../support/scan.ts'

const hiddenIn = ({ warnings }) => warnings.filter(({ code }) => code === 'hidden-line')

const culpritsIn = ({ db, scanId }, filters = {}) =>
  Object.entries(readCulprits(db, scanId, { ...NO_FILTERS, ...filters })).flatMap(([key, { commit }]) =>
    key.startsWith('complexity-crossing') ? commit : [],
  )

/** The second of them tangles `route`. */
const commitSome = (repo, count) =>
  Array.from({ length: count }, (_, index) =>
    repo.commit(
      index === 1
        ? { 'src/app.py': functionWithCc('route', 16) }
        : { [`src/part${index}.py`]: plainLines(index + 1) },
    ),
  )

/** A branch with one commit of its own takes in main's later ones, and main is fast-forwarded to it. */
function mergedBackwards(count) {
  const repo = createRepo()
  repo.commit({ 'src/app.py': functionWithCc('route', 4) })
  repo.git('branch', 'feature')
  const ofMain = commitSome(repo, count)
  repo.git('switch', '--quiet', 'feature')
  repo.commit({ 'lib/feature.py': plainLines(2) })
  const merge = repo.merge('main')
  repo.git('switch', '--quiet', '--force-create', 'main')
  return { ...repo, ofMain, mergeId: merge }
}

/** A branch is merged into a main that has these files. */
function mergedForwards(files, count) {
  const repo = createRepo()
  repo.commit(files)
  repo.git('switch', '--quiet', '--create', 'feature')
  const ofBranch = commitSome(repo, count)
  repo.git('switch', '--quiet', 'main')
  return { ...repo, ofBranch, mergeId: repo.merge('feature') }
}

test('a main line behind a second parent is named with its ref, and a cause is found inside the merge', async () => {
  const repo = mergedBackwards(4)
  const scanned = await ledger(repo)
  const [{ message, hint }] = hiddenIn(scanned)
  expect(message).toBe(
    `The main line lies behind the second parent of the merge ${repo.mergeId.slice(0, 8)}, so 4 commits count as one.`,
  )
  expect([culpritsIn(scanned), culpritsIn(scanned, { folder: 'src' })]).toEqual([
    [repo.ofMain[1]],
    [repo.ofMain[1]],
  ])
  expect(scanned.rows.at(-1)).toMatchObject({ commit: repo.mergeId, commits: 5 })

  const shown = await scan(repo, { ref: /--ref (\w+)/.exec(hint)[1] })
  expect([column(shown.samples, 'commit').slice(1), hiddenIn(shown)]).toEqual([repo.ofMain, []])
  expect(hiddenIn(await scan(repo, { include: ['lib'] }))).toEqual([])
})

test('a few hidden commits in a long history get no warning, and still take the blame', async () => {
  const repo = mergedBackwards(2)
  for (let lines = 3; lines < 23; lines++) repo.commit({ 'lib/feature.py': plainLines(lines) })
  const scanned = await ledger(repo)
  expect([hiddenIn(scanned), culpritsIn(scanned)]).toEqual([[], [repo.ofMain[1]]])
})

test('a history that was merged into a README is named with its ref', async () => {
  const repo = mergedForwards({ 'README.md': 'Soon.\n' }, 6)
  const scanned = await scan(repo)
  expect([scanned.samples.length, hiddenIn(scanned)]).toMatchObject([
    1,
    [
      {
        message: expect.stringMatching(/^Most of this history.* 6 commits/),
        hint: expect.stringContaining(`--ref ${repo.ofBranch[5].slice(0, 8)}`),
      },
    ],
  ])
})

test.each([
  [
    'in turn',
    [
      ['dev', 'feature'],
      ['main', 'dev'],
    ],
  ],
  ['at once', [['main', 'dev', 'feature']]],
])('it is found among branches that were merged %s', async (_, merges) => {
  const repo = createRepo()
  repo.commit({ 'README.md': 'Soon.\n' })
  repo.git('switch', '--quiet', '--create', 'dev')
  repo.commit({ 'NOTES.md': 'Later.\n' })
  repo.git('switch', '--quiet', '--create', 'feature', 'main')
  const tip = commitSome(repo, 3).at(-1)
  for (const [target, ...branches] of merges) {
    repo.git('switch', '--quiet', target)
    repo.git('merge', '--quiet', '--no-ff', '--no-edit', ...branches)
  }
  expect(hiddenIn(await scan(repo))).toMatchObject([
    { hint: expect.stringContaining(`--ref ${tip.slice(0, 8)}`) },
  ])
})

test('an ordinary branch gets no warning, and a cause is found inside its merge', async () => {
  const repo = mergedForwards({ 'src/app.py': functionWithCc('route', 4) }, 4)
  const scanned = await ledger(repo)
  expect([hiddenIn(scanned), culpritsIn(scanned)]).toEqual([[], [repo.ofBranch[1]]])
})

test.each([
  ["Merge branch 'master' into fix", true],
  ["Merge branch 'main' of github.com:org/repo", true],
  ["Merge remote-tracking branch 'origin/main' into fix", true],
  ["Merge branch 'pallets:main' into fix", true],
  ["Merge branch 'refs/heads/main' into fix", true],
  ["Merge remote-tracking branch 'refs/remotes/origin/main'", true],
  ["Merge remote-tracking branch 'github/main' into fix", true],
  ['Merge main into fix', true],
  ['chore(ui): merge latest main', true],
  ['Merge from main: mend conflicts', true],
  ['Merge to main', false],
  ["Merge remote-tracking branch 'someone/main'", false],
  ["Merge branch 'release/2' into fix", true],
  ["Merge branch 'fix' into main", false],
  ["Merge branch 'main-menu'", false],
  ["Merge branch 'fix/main'", false],
  ['Merge pull request #3 from someone/main', false],
])('%s, in a scan of release/2, merges the main line: %s', (subject, expected) => {
  expect(mergesMainLine({ subject, parents: ['a', 'b'] }, 'release/2')).toBe(expected)
})
