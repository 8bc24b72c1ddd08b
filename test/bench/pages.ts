/** How long a user of the dashboard waits. */
import { setTimeout } from 'node:timers/promises'
import { median } from '../../core/model/collections.ts'
import { launchBrowser } from '../support/chromium.ts'
import { functionWithCc } from '../support/code.ts'
import { times } from '../support/copies.ts'
import { longRepo } from '../support/ledger.ts'
import { newDb, startServer } from '../support/slopeline.ts'
import { secondsOf, timeSlopeline } from './timing.ts'

const ROUNDS = 5
const QUEUED_SCANS = 20
const DRILL_DOWNS = {
  'folder filter': '?folder=builtin',
  'test filter': '?tests=false',
  movers: '/movers?from=29&to=30',
  'review queue': '/queue',
  folders: '/folders',
  source: '/source?sample=30&path=diff.c',
}

export async function request(url, body) {
  const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }
  const response = await fetch(url, body && post)
  if (!response.ok) throw new Error(`${url}: ${await response.text()}`)
  return response.text()
}

/** From asking a server that is up for a scan, until its job has 1 and 5 samples to show. */
export async function secondsToPreviews(source) {
  const [server, seconds] = [await startServer(), {}]
  try {
    await request(`${server.url}/api/overviews`)
    const start = performance.now()
    await request(`${server.url}/api/scans`, { source })
    while (!seconds[5]) {
      const { preview, state } = JSON.parse(await request(`${server.url}/api/jobs/1`))
      if (state !== 'running') throw new Error(`The scan was ${state} before it showed five samples.`)
      for (const count of [1, 5])
        if (preview?.samples.length >= count) seconds[count] ??= (performance.now() - start) / 1000
      await setTimeout(25)
    }
    return seconds
  } finally {
    await server.stop()
  }
}

/** One visit to a server that has just started, so that nothing is in its memory yet. Gives the seconds by step. */
async function visit(db, browser) {
  const [server, page] = [await startServer({ db }), await browser.newPage()]
  try {
    const waits = {
      'first chart': await secondsOf(async () => {
        await page.goto(`${server.url}/scans/1`)
        await page.waitForFunction(() => document.querySelector('canvas')?.chart)
      }),
    }
    await page.waitForLoadState('networkidle')
    for (const [step, path] of Object.entries(DRILL_DOWNS))
      waits[step] = await secondsOf(() => request(`${server.url}/api/scans/1${path}`))
    return waits
  } finally {
    await Promise.all([server.stop(), page.close()])
  }
}

export async function large(cloneOf) {
  const db = newDb()
  const scanned = await timeSlopeline(['scan', cloneOf('git/git'), '--format', 'csv'], db)
  const [browser, visits] = [await launchBrowser(), []]
  try {
    while (visits.length < ROUNDS) visits.push(await visit(db, browser))
  } finally {
    await browser.close()
  }
  return [
    { name: 'git/git, empty database', ...scanned, mostSeconds: 120, mostMb: 1500 },
    ...Object.keys(visits[0]).map((step) => ({
      name: `git/git stored: ${step}`,
      seconds: median(visits.map((waits) => waits[step])),
      mostSeconds: step in DRILL_DOWNS ? 0.3 : 1,
    })),
  ]
}

/** Each number of samples is a scan of its own, with other commits to parse. */
export async function queue(cloneOf) {
  const [db, source] = [newDb(), cloneOf('pallets/flask')]
  await timeSlopeline(['scan', source], db)
  const server = await startServer({ db })
  const states = async () => JSON.parse(await request(`${server.url}/api/jobs`)).map(({ state }) => state)
  try {
    await Promise.all(
      Array.from({ length: QUEUED_SCANS }, (_, position) =>
        request(`${server.url}/api/scans`, { source, samples: 10 + position }),
      ),
    )
    const waits = []
    while ((await states()).includes('running')) {
      for (const path of ['/', '/api/overviews', '/api/scans/1'])
        waits.push(await secondsOf(() => request(server.url + path)))
      await setTimeout(100)
    }
    const done = (await states()).filter((state) => state === 'done').length
    if (done < QUEUED_SCANS) throw new Error(`Only ${done} of ${QUEUED_SCANS} scans finished.`)
    const seconds = waits.sort((a, b) => a - b)[Math.floor(waits.length * 0.95)]
    return [{ name: `pages during ${QUEUED_SCANS} scans, 95th percentile`, seconds, mostSeconds: 0.2 }]
  } finally {
    await server.stop()
  }
}

const ALERTS = 5000
const TABS = ['changes', 'queue', 'folders', 'commits', 'samples']

/** Each commit after the first tangles every function of some files, until there are enough alerts. */
function alarmingRepo() {
  const [functionsInFile, filesInCommit] = [10, 20]
  const fileAt = (file, cc) => [
    `part${file % 20}/m${file}.py`,
    times(functionsInFile, (at) => functionWithCc(`run_${file}_${at}`, cc)),
  ]
  const filesFrom = (first, length, cc) => ({
    files: Object.fromEntries(Array.from({ length }, (_, at) => fileAt(first + at, cc))),
  })
  const files = ALERTS / functionsInFile
  return longRepo([
    filesFrom(0, files, 2),
    ...Array.from({ length: files / filesInCommit }, (_, at) =>
      filesFrom(at * filesInCommit, filesInCommit, 14),
    ),
  ]).path
}

/** All that a browser loads from the API for each tab of the page, by each ruler. */
export async function alerts() {
  const db = newDb()
  await timeSlopeline(['scan', alarmingRepo(), '--list', 'commits'], db)
  const [server, browser] = [await startServer({ db }), await launchBrowser()]
  try {
    const { open } = JSON.parse(await request(`${server.url}/api/scans/1/alerts`)).counts
    if (open < ALERTS) throw new Error(`The scan has only ${open} open alerts.`)
    const loads = []
    for (const query of TABS.flatMap((tab) => [`tab=${tab}&ruler=paper`, `tab=${tab}&ruler=review`])) {
      const [page, bodies] = [await browser.newPage(), []]
      page.on('response', (response) => response.url().includes('/api/') && bodies.push(response.body()))
      await page.goto(`${server.url}/scans/1?${query}`, { waitUntil: 'networkidle' })
      loads.push(Buffer.concat(await Promise.all(bodies)).length / 1000)
      await page.close()
    }
    return [
      {
        name: '5,000 alerts: the data of the largest tab',
        kilobytes: Math.max(...loads),
        mostKilobytes: 500,
      },
    ]
  } finally {
    await Promise.all([server.stop(), browser.close()])
  }
}
