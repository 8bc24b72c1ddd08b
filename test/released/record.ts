/** Asks a built Slopeline for all that it offers on one history. Any build will do, so a release can be recorded. */
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { pathToFileURL } from 'node:url'
import { clonedFunctions, functionWithCc, plainLines } from '../support/code.ts'
import { csvRows, newDb } from '../support/slopeline.ts'
import { decayingRepo, eventfulRepo, improvingRepo } from '../support/stories.ts'

const COMMANDS = ['serve', 'scan', 'inspect', 'check', 'skill', 'rules']

const ROUTES = [
  'scans/1',
  'scans/1?folder=lib&tests=false&testAlerts=true&language=python',
  'scans/1/movers?from=2&to=8',
  'scans/1/queue?sample=7',
  'scans/1/folders',
  'scans/1/unscored',
  'scans/1/source?sample=3&path=main.py',
  'scans/1/ledger?order=erosion&rows=3',
  'scans/1/commit?commit=HEAD',
  'scans/1/commit/source?commit=HEAD&side=before&path=main.py',
  'scans/1/culprits',
  'comparison?scans=2,3',
  'ranking?scans=1,2,3',
  'repos',
  'jobs',
  'interrupted',
  'languages',
  'scans/9',
]

/** Every kind of alert opens in it, and its last commit resolves some. */
function madeUpRepo() {
  const repo = eventfulRepo()
  repo.commit({
    'bulk.py': plainLines(600),
    'web/main.ts': 'export const isSet = (a: number) => (a > 1 ? true : false)\n',
    'tests/test_main.py': functionWithCc('test_all', 12),
  })
  repo.commit({ 'copies.py': clonedFunctions(9) })
  repo.commit({ 'main.py': functionWithCc('main', 3), 'rules.py': functionWithCc('decide', 14) })
  return repo
}

/** Each answer by the request that gave it. CSV is held as its header and rows. */
export async function recordAnswers(serverFolder) {
  const [repo, db] = [madeUpRepo(), newDb()]
  const others = [decayingRepo(), improvingRepo()]
  const command = join(serverFolder, 'slopeline.js')
  const env = { ...process.env, SLOPELINE_DB: db }
  const run = (line) =>
    execFileSync(process.execPath, [command, ...line.split(' ')], {
      cwd: repo.path,
      env,
      stdio: 'pipe',
    }).toString()
  const answers = {}
  for (const name of COMMANDS)
    answers[`${name} --help`] = { flags: run(`${name} --help`).match(/(?<=^ +(-\w, )?)--[\w-]+/gm) }
  // Scanned first, so that they are scans 1 to 3 whatever else a release numbers.
  run(`scan . ${others.map(({ path }) => path).join(' ')} --jobs 1`)
  for (const line of [
    'scan . --list commits --format json',
    'inspect . --format json',
    'check --base HEAD~1 --format json --test-alerts',
    'check --base HEAD~4 --ref HEAD~1 --format json',
    'check --base HEAD~1 --format sarif',
    'rules true-in-if-false-in-else --language python --format json',
  ])
    answers[line] = JSON.parse(run(line))
  for (const list of ['files', 'functions', 'findings', 'clones', 'skipped'])
    answers[`inspect --list ${list}`] = headerOf(run(`inspect . --format csv --list ${list}`))
  answers['rules --format csv'] = headerOf(run('rules --format csv'))
  Object.assign(answers, await routeAnswers(command, env, repo.git('rev-parse', 'HEAD')))
  const library = await import(pathToFileURL(join(serverFolder, 'index.js')).href)
  answers['scan()'] = await library.scan(others[0].path, { db, samples: 3, filters: { tests: false } })
  answers['scoreFile()'] = await library.scoreFile('a.py', `${clonedFunctions(2)}ready = flag == True\n`)
  return portable(answers, [repo, ...others])
}

const headerOf = (csv) => ({ columns: csv.split('\r\n', 1)[0].split(',') })

async function routeAnswers(command, env, head) {
  const server = spawn(process.execPath, [command, 'serve', '--no-open', '--port', '0'], { env })
  try {
    const [url] = await once(createInterface(server.stdout), 'line')
    const answers = {}
    for (const route of ROUTES) {
      const response = await fetch(`${url}api/${route.replace('HEAD', head)}`)
      answers[`GET ${route}`] = { status: response.status, body: await response.json() }
    }
    for (const list of ['samples', 'slopes', 'alerts', 'commits', 'skipped']) {
      const csv = await (await fetch(`${url}api/export?scans=1&list=${list}`)).text()
      answers[`GET export?list=${list}`] = { ...headerOf(csv), rows: csvRows(csv) }
    }
    answers['GET ranking/votes'] = headerOf(await (await fetch(`${url}api/ranking/votes`)).text())
    return answers
  } finally {
    server.kill()
  }
}

/** Takes out what differs between runs and versions: paths, times, engine numbers and the last bits of a sum. */
function portable(answers, repos) {
  const plain = (key, value) => {
    if (key === 'scannedAtMs' || (key === 'ruler' && value.length === 64)) return typeof value
    if (key === 'version') return typeof value
    if (typeof value === 'number') return Number(value.toFixed(9)) + 0
    if (typeof value !== 'string') return value
    const text = repos.reduce((rest, { path }, number) => rest.replaceAll(path, `REPO${number}`), value)
    return key === 'engine' ? text.replace(/-\d+/g, '') : text
  }
  return JSON.parse(JSON.stringify(answers, plain))
}
