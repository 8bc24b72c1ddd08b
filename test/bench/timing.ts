import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { median } from '../../core/model/collections.ts'
import { BIN } from '../support/slopeline.ts'

const REPORT_PEAK = `data:text/javascript,${encodeURIComponent(`
  import { isMainThread } from 'node:worker_threads'
  if (isMainThread) process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))`)}`

export async function secondsOf(work) {
  const start = performance.now()
  await work()
  return (performance.now() - start) / 1000
}

/** Whole-process wall time. A command that fails ends the benchmark. */
export async function timeCommand(file, args, options = {}) {
  let stderr = ''
  const seconds = await secondsOf(async () => {
    ;({ stderr } = await promisify(execFile)(file, args, { maxBuffer: Infinity, ...options }))
  })
  return { seconds, peakMb: Number(/^peak (\d+)$/m.exec(stderr)?.[1]) / 1024 }
}

export const timeNode = (args) => timeCommand(process.execPath, ['--import', REPORT_PEAK, ...args])

export const timeSlopeline = (args, db) => timeNode([BIN, ...args, '--db', db])

/** Runs the contenders in turn, round after round, so that a slow minute falls on all alike. Gives their medians. */
export async function inTurns(rounds, ...contenders) {
  const runs = contenders.map(() => [])
  for (let round = 0; round < rounds; round++) {
    for (const [position, contender] of contenders.entries()) runs[position].push(await contender())
  }
  return runs.map((results) => ({
    seconds: median(results.map(({ seconds }) => seconds)),
    peakMb: Math.max(...results.map(({ peakMb }) => peakMb)),
  }))
}
