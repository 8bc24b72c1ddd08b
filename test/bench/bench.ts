/** Prints a Markdown table of each case beside its baseline and its target. A missed target is no failure. */
import { availableParallelism, cpus } from 'node:os'
import { resolve } from 'node:path'
import { findClone } from '../../scripts/find-clone.ts'
import { removeScratch } from '../support/repo.ts'
import { check, fetching, flask, hono, vite } from './commands.ts'
import { alerts, large, queue } from './pages.ts'
import { distinct, files, ledger, many } from './scaling.ts'

const CASES = { flask, hono, vite, fetching, check, files, distinct, many, alerts, ledger, queue, large }
const USAGE = `Usage: npm run bench -- CLONES [CASE...]

  CLONES  a folder with full clones of pallets/flask, honojs/hono, vitejs/vite and git/git, bare or not
  CASE    ${Object.keys(CASES).join(', ')}; by default all`

const [clones, ...chosen] = process.argv.slice(2)

function cloneOf(repository) {
  const clone = findClone(resolve(clones), repository)
  if (!clone) throw new Error(`There is no clone of ${repository} in ${clones}.`)
  return clone
}

const figure = (value, unit, digits = 2) => (Number.isFinite(value) ? value.toFixed(digits) + unit : '')
const describe = ({ seconds, peakMb, kilobytes }) =>
  [figure(kilobytes, ' kB', 0), figure(seconds, ' s'), figure(peakMb, ' MB', 0)].filter(Boolean).join(', ')

function rowOf({ name, baseline, mostRatio, mostMemoryRatio, mostSeconds, mostMb, mostKilobytes, ...ours }) {
  const ratio = ours.seconds / baseline?.seconds
  const bounds = [
    [ratio, mostRatio, '×'],
    [ours.peakMb / baseline?.peakMb, mostMemoryRatio, '× the memory'],
    [ours.seconds, mostSeconds, ' s'],
    [ours.peakMb, mostMb, ' MB'],
    [ours.kilobytes, mostKilobytes, ' kB'],
  ].filter(([value, most]) => most && Number.isFinite(value))
  const targets = bounds.map(
    ([value, most, unit]) => `${most}${unit} ${value <= most ? 'met' : '**missed**'}`,
  )
  const against = Number.isFinite(ratio) ? `${baseline.name}: ${describe(baseline)}` : ''
  return `| ${[name, describe(ours), against, figure(ratio, '×'), targets.join(', ')].join(' | ')} |`
}

try {
  if (!clones || chosen.some((name) => !Object.hasOwn(CASES, name))) throw new Error(USAGE)
  console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`)
  console.log('| Case | Median, peak memory | Baseline | Ratio | Target |\n|---|---|---|---|---|')
  for (const name of chosen.length > 0 ? chosen : Object.keys(CASES)) {
    for (const result of await CASES[name](cloneOf)) console.log(rowOf(result))
  }
} catch (error) {
  console.error(error.message)
  process.exitCode = 2
} finally {
  removeScratch()
}
