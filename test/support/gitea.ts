import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { userInfo } from 'node:os'
import { join } from 'node:path'
import { vi } from 'vitest'
import { scratch } from './repo.ts'

const program = process.env.SLOPELINE_GITEA || 'gitea'

/** One that was named by the variable must work, so that a broken install cannot pass as a skipped test. */
export const hasGitea = Boolean(process.env.SLOPELINE_GITEA) || spawnSync(program, ['--version']).status === 0

export const PASSWORD = 'not-a-secret-1'

const settings = (folder, port) => `
RUN_USER = ${userInfo().username}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
`

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** A real Gitea on loopback, in offline mode, with these users. Gives an access token for each. */
export async function startGitea(users) {
  const [folder, port] = [scratch(), await freePort()]
  const config = join(folder, 'app.ini')
  writeFileSync(config, settings(folder, port))
  const run = (line) =>
    execFileSync(program, ['--config', config, ...line.split(' ')], { stdio: 'pipe' }).toString()
  run('migrate')
  const addUser = (name) =>
    run(
      `admin user create --username ${name} --password ${PASSWORD} --email ${name}@example.org --must-change-password=false --access-token`,
    )
  const tokens = Object.fromEntries(users.map((name) => [name, /\b[0-9a-f]{40}\b/.exec(addUser(name))[0]]))
  const child = spawn(program, ['--config', config, 'web'], { stdio: 'ignore' })
  const exited = once(child, 'exit')
  const stop = () => (child.kill('SIGKILL'), exited)
  const url = `http://127.0.0.1:${port}`
  await vi
    .waitFor(() => fetch(`${url}/api/healthz`), { timeout: 60_000 })
    .catch(async (error) => {
      await stop()
      throw error
    })
  const api = async (user, method, path, json) => {
    const response = await fetch(`${url}/api/v1/${path}`, {
      method,
      headers: { authorization: `token ${tokens[user]}`, 'content-type': 'application/json' },
      body: JSON.stringify(json),
    })
    if (!response.ok) throw new Error(`Gitea refused ${path}: ${await response.text()}`)
  }
  return { url, tokens, api, stop }
}
