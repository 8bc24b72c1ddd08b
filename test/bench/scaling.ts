/** Made-up histories at two sizes. */
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { clonedFunctions, functionWithCc } from '../support/code.ts'
import { longFunction, times } from '../support/copies.ts'
import { longRepo } from '../support/ledger.ts'
import { git } from '../support/repo.ts'
import { newDb, startServer } from '../support/slopeline.ts'
import { request } from './pages.ts'
import { inTurns, secondsOf, timeSlopeline } from './timing.ts'

const ROUNDS = 3

/** The worst case: every file holds ten copies of one function. */
const copiedCode = (file, commit) =>
  functionWithCc(`run_${file}`, 2 + ((file + commit) % 14)) + clonedFunctions(10, `copy_${file}_${commit}`)

/** Ten functions of its own, and in every twentieth file one that four others have too. */
function ownCode(file, commit) {
  const own = times(10, (at) => longFunction(`run${at}`, `t${file}_${commit}_${at}_`, 3 + ((file + at) % 4)))
  return own + (file % 20 === 0 ? longFunction('shared', `s${Math.floor(file / 100)}_`, 10) : '')
}

const COPIED = { name: 'files of copies', extension: 'py', codeOf: copiedCode }
const OWN = { name: 'distinct files', extension: 'js', codeOf: ownCode }

/** The first commit adds the files, and each later one rewrites some. */
function madeUp({ files, commits, rewritten }, { extension, codeOf } = COPIED) {
  const fileAt = (file, commit) => [`part${file % 20}/m${file}.${extension}`, codeOf(file, commit)]
  const changesIn = (commit) =>
    Array.from({ length: commit === 0 ? files : rewritten }, (_, offset) =>
      fileAt((commit * rewritten + offset) % files, commit),
    )
  return longRepo(
    Array.from({ length: commits }, (_, commit) => ({ files: Object.fromEntries(changesIn(commit)) })),
  ).path
}

async function tenfold(name, shapeAt, flags) {
  const [small, large] = await inTurns(
    ROUNDS,
    ...[1, 10]
      .map((scale) => madeUp(shapeAt(scale)))
      .map((path) => () => timeSlopeline(['scan', path, '--format', 'csv', ...flags], newDb())),
  )
  return [
    { name, ...large, baseline: { name: 'a tenth of them', ...small }, mostRatio: 12, mostMemoryRatio: 12 },
  ]
}

/** A scan, a check of one new line and a rescan after it, once each. */
async function lifeOf(count, kind) {
  const [path, db] = [madeUp({ files: count, commits: 30, rewritten: count / 100 }, kind), newDb()]
  git(path, ['checkout', '--quiet', '--force'])
  const scan = () => timeSlopeline(['scan', path, '--format', 'csv'], db)
  const first = await scan()
  appendFileSync(join(path, `part0/m0.${kind.extension}`), 'print(1)\n')
  const checked = await timeSlopeline(['check', path, '--worktree'], db)
  git(path, ['commit', '--quiet', '--all', '--message', 'Print'])
  return { db, first, checked, again: await scan() }
}

/** Gives the work's own seconds, and the longest that other requests waited meanwhile. */
async function amidOthers(url, work) {
  let [isDone, longest] = [false, 0]
  const seconds = secondsOf(work).finally(() => (isDone = true))
  while (!isDone) {
    for (const route of ['jobs', 'interrupted'])
      longest = Math.max(longest, await secondsOf(() => request(`${url}/api/${route}`)))
    await setTimeout(50)
  }
  return { seconds: await seconds, longest }
}

async function served(db, name) {
  const { url, stop } = await startServer({ db })
  const page = (query) => () => request(`${url}/api/scans/1?alerts=false&${query}`)
  try {
    const bytes = Math.max((await page('')()).length, (await request(`${url}/api/scans/1/alerts`)).length)
    await request(`${url}/api/scans/1/movers?from=29&to=30`)
    const works = [
      page('tests=false'),
      page('folder=part1'),
      page('ruler=review'),
      () => request(`${url}/api/export?scans=1`),
      () => fetch(`${url}/api/scans/1`, { method: 'DELETE' }),
    ]
    const timed = []
    for (const work of works) timed.push(await amidOthers(url, work))
    return [
      { name: `${name}: a filter`, seconds: timed[0].seconds, mostSeconds: 1 },
      { name: `${name}: a second filter, on a folder`, seconds: timed[1].seconds, mostSeconds: 1 },
      { name: `${name}: a change of ruler`, seconds: timed[2].seconds, mostSeconds: 1 },
      {
        name: `${name}: other requests during those, an export and a delete`,
        seconds: Math.max(...timed.map(({ longest }) => longest)),
        mostSeconds: 0.2,
      },
      { name: `${name}: the data of its page`, kilobytes: bytes / 1000, mostKilobytes: 500 },
    ]
  } finally {
    await stop()
  }
}

export const files = () => scaled(COPIED)
export const distinct = () => scaled(OWN)

async function scaled(kind) {
  const [small, large] = [await lifeOf(2000, kind), await lifeOf(20_000, kind)]
  const name = `20,000 ${kind.name}`
  const tenth = (step) => ({ name: '2,000 files', ...small[step] })
  return [
    {
      name: `${name}: a first scan`,
      ...large.first,
      baseline: tenth('first'),
      mostRatio: 12,
      mostMb: 1000,
    },
    { name: `${name}: a check of one edit`, ...large.checked, baseline: tenth('checked'), mostRatio: 3 },
    {
      name: `${name}: a rescan after one commit`,
      ...large.again,
      baseline: { name: 'the first scan', ...large.first },
      mostRatio: 0.25,
    },
    ...(await served(large.db, name)),
  ]
}

const MANY = 200

/** All that the list and Compare load, with many repositories of 30 samples. */
export async function many() {
  const { url, stop } = await startServer({ db: newDb() })
  const kilobytesOf = async (...routes) =>
    (await Promise.all(routes.map((route) => request(`${url}/api/${route}`)))).join('').length / 1000
  try {
    const sources = times(MANY, (at) => `${madeUp({ files: 3 + (at % 7), commits: 30, rewritten: 1 })}\n`)
    await request(`${url}/api/batches`, { list: sources })
    while ((await request(`${url}/api/jobs`)).includes('"running"')) await setTimeout(500)
    const scans = JSON.parse(await request(`${url}/api/labels`)).map(({ id }) => id)
    if (scans.length < MANY) throw new Error(`Only ${scans.length} of ${MANY} scans finished.`)
    const pages = {
      'the list': await kilobytesOf('overviews'),
      Compare: await kilobytesOf('labels', `comparison/summary?scans=${scans}`, `ranking?scans=${scans}`),
    }
    return Object.entries(pages).map(([page, kilobytes]) => ({
      name: `${MANY} repositories: the data of ${page}`,
      kilobytes,
      mostKilobytes: 500,
    }))
  } finally {
    await stop()
  }
}

export const ledger = () =>
  tenfold('a ledger of 5,000 commits', (scale) => ({ files: 200, commits: 500 * scale, rewritten: 2 }), [
    '--list',
    'commits',
    '--since',
    '2000-01-01',
  ])
