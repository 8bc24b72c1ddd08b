import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { packetOf } from '../../../../server/sources/git/remote/packets.ts'
import { serveGit } from '../../../support/git-server.ts'
import { git, scratch } from '../../../support/repo.ts'
import { cloneOf, createProject, gitBytes, readByGit } from './fixtures.ts'

export const root = scratch()
const project = createProject()
export const whole = readByGit(project.path)
export const publish = (name, flags = []) =>
  cloneOf(project.path, ['--bare', ...flags], join(root, `${name}.git`))
export const served = publish('project')
git(served, ['branch', 'release/1.x', 'side'])
export const unmerged = git(served, ['commit-tree', '-m', 'Unmerged', '-p', 'main', 'side^{tree}'])
git(served, ['branch', 'unmerged', unmerged])
export const pack = gitBytes(served, ['pack-objects', '--revs', '--stdout'], 'main\n')

export async function serve(intercept = undefined, options = {}) {
  const server = await serveGit(root, intercept, options)
  onTestFinished(() => server.close())
  return { ...server, project: `${server.url}/project.git` }
}

export const isDownload = ({ method, headers }) => method === 'POST' && !headers['git-protocol']
export const onDownload = (answer) => (request, response, pass) =>
  isDownload(request) ? answer(response, pass) : pass()
export const reply =
  (status, headers = {}, body = '') =>
  (_, response) =>
    response.writeHead(status, headers).end(body)
export const band = (number, data) =>
  Buffer.concat([
    Buffer.from((data.length + 5).toString(16).padStart(4, '0')),
    Buffer.of(number),
    Buffer.from(data),
  ])
export const packReply = (...packets) => Buffer.concat([packetOf('NAK\n'), ...packets])
export const FLUSH = Buffer.from('0000')
export const withoutVersion2 = (request, _, pass) => (delete request.headers['git-protocol'], pass())
