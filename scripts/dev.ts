/** Serves the pages with hot reloading, and rebuilds and restarts the server whenever its source changes. */
import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { createBuilder, createServer, type Rolldown } from 'vite'

let server: ChildProcess | undefined
// The first start picks a free port, and each restart takes the same one.
let port = '0'

async function restart(): Promise<void> {
  if (server?.kill()) await once(server, 'exit')
  const args = ['dist/server/slopeline.js', 'serve', '--no-open', '--port', port, ...process.argv.slice(2)]
  const started = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  server = started
  for await (const url of createInterface(started.stdout)) {
    port = new URL(url).port
    return
  }
}

await restart()
process.on('exit', () => server?.kill())

const pages = await createServer({
  server: { host: '127.0.0.1', proxy: { '^/api/': { target: `http://127.0.0.1:${port}` } } },
})
await pages.listen()
pages.printUrls()

const builder = await createBuilder({
  logLevel: 'warn',
  environments: { ssr: { build: { watch: {}, emptyOutDir: false } } },
})
const watcher =
  builder.environments.ssr && ((await builder.build(builder.environments.ssr)) as Rolldown.RolldownWatcher)
watcher?.on('event', async ({ code }) => {
  if (code === 'BUNDLE_END') await restart()
})
