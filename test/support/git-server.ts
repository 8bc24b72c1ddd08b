import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { createServer as createHttpsServer } from 'node:https'
import { GIT_ENV } from './repo.ts'

/**
 * Serves the repositories in a folder with the real `git http-backend`, on loopback.
 * `intercept(request, response, pass)` may answer a request itself, or call `pass` to let git do it.
 * With `tls`, a key and a certificate, it speaks https.
 */
export async function serveGit(
  root,
  intercept = (_request, _response, pass) => pass(),
  { port = 0, tls = undefined } = {},
) {
  const requests = []
  const server = (tls ? createHttpsServer : createServer)(tls ?? {}, (request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers })
    intercept(request, response, () => runBackend(root, request, response))
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
  return {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`,
    requests,
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}

function runBackend(root, request, response) {
  const url = new URL(request.url, 'http://127.0.0.1')
  const backend = spawn('git', ['http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      ...GIT_ENV,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'] ?? '',
      REQUEST_METHOD: request.method,
      PATH_INFO: decodeURIComponent(url.pathname),
      QUERY_STRING: url.search.slice(1),
      CONTENT_TYPE: request.headers['content-type'] ?? '',
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
    },
  })
  // git may exit without reading the request.
  request.pipe(backend.stdin).on('error', () => undefined)
  response.on('close', () => backend.kill())
  let head = Buffer.alloc(0)
  backend.stdout.on('data', function readHead(chunk) {
    head = Buffer.concat([head, chunk])
    const end = head.indexOf('\r\n\r\n')
    if (end === -1) return
    const { Status = '200', ...headers } = Object.fromEntries(
      head
        .toString('latin1', 0, end)
        .split('\r\n')
        .map((line) => line.split(': ')),
    )
    response.writeHead(parseInt(Status), headers).write(head.subarray(end + 4))
    backend.stdout.off('data', readHead).pipe(response)
  })
}
