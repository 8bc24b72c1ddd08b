import { parse } from 'csv-parse/sync'
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { builtPath } from '../../server/system/build.ts'
import { scratch } from './repo.ts'

export const BIN = builtPath('server', 'slopeline.js')

export const newDb = () => join(scratch(), 'slopeline.db')

/** Runs the built command, with a database of its own unless one is given. */
export const slopeline = (args, { db = newDb(), env = {}, cwd = scratch(), input = '' } = {}) =>
  new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, SLOPELINE_DB: db, ...env }, maxBuffer: Infinity }
    const child = execFile(process.execPath, [BIN, ...args], options, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    )
    child.stdin.end(input)
  })

export const csvRows = (text) => parse(text, { columns: true })

/** The one scan in the JSON of `slopeline scan`. */
export async function scanJson(args, options = {}) {
  const { code, stdout, stderr } = await slopeline(['scan', ...args, '--format', 'json'], options)
  if (code !== 0) throw new Error(stderr)
  return JSON.parse(stdout).scans[0]
}

/** Starts the built server on a free port. */
export async function startServer({ db = newDb(), args = [], env = {} } = {}) {
  const child = spawn(process.execPath, [BIN, 'serve', '--no-open', '--port', '0', '--db', db, ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const exited = once(child, 'exit')
  for await (const line of createInterface(child.stdout)) {
    return { url: line.replace(/\/$/, ''), db, stop: (signal = 'SIGTERM') => (child.kill(signal), exited) }
  }
  throw new Error('The server did not start.')
}
