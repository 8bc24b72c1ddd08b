import { execFile } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { GitHistory } from '../../../../server/sources/git/history.ts'
import { createRepo, git, scratch } from '../../../support/repo.ts'
import { failureOf, read, readByGit, targetOf } from './fixtures.ts'
import {
  isDownload,
  pack,
  publish,
  reply,
  root,
  serve,
  served,
  unmerged,
  whole,
  withoutVersion2,
} from './remotes.ts'

describe.each([
  ['protocol 2', undefined],
  ['protocol 0', withoutVersion2],
])('%s', (_, intercept) => {
  test.each([
    ['project.git', null, 'HEAD'],
    ['project/?tab=readme#top', null, 'HEAD'],
    ['project/tree/side', null, 'side'],
    ['project/tree/release/1.x/src/deep', null, 'release/1.x'],
    [`project/commit/${whole[2].id}`, null, whole[2].id],
    ['project/tree/side', 'nested', 'nested'],
    ['project', 'main~1^2', 'main~1^2'],
    ['project', whole[1].id.slice(0, 8), whole[1].id],
    ['project', unmerged, unmerged],
  ])('/%s with the ref %s', async (path, ref, expected) => {
    const { url } = await serve(intercept)
    expect(await read(`${url}/${path}`, { ref })).toEqual(readByGit(served, expected))
  })

  test('an unknown ref', async () => {
    const { project } = await serve(intercept)
    expect(await failureOf(() => read(project, { ref: 'mian' }))).toMatch(/^unknown-ref.*main, release/)
    expect(await failureOf(() => read(project, { ref: 'abcdef0' }))).toMatch(/^unknown-ref.*default branch/)
  })

  test('an empty remote', async () => {
    createRepo({ parent: root, name: 'empty' })
    const { url } = await serve(intercept)
    expect(await failureOf(() => read(`${url}/empty`))).toMatch(/^no-commits/)
  })

  test('a remote whose HEAD names no branch is read by naming one', async () => {
    const name = `headless-${Boolean(intercept)}`
    git(publish(name), ['symbolic-ref', 'HEAD', 'refs/heads/gone'])
    const { url } = await serve(intercept)
    expect(await failureOf(() => read(`${url}/${name}`))).toMatch(/^no-commits.*name another branch/)
    expect(await read(`${url}/${name}`, { ref: 'main' })).toEqual(whole)
  })

  test('a shallow remote is known to be cut', async () => {
    const name = `shallow-${Boolean(intercept)}`
    const path = publish(name, ['--no-local', '--depth=2'])
    const { url } = await serve(intercept)
    expect(await read(`${url}/${name}`)).toEqual(readByGit(path))
    const repository = await (await targetOf(`${url}/${name}`)).open()
    expect(new GitHistory(repository, () => undefined).isTruncated).toBe(true)
  })

  test('a SHA-256 remote is refused by name', async () => {
    createRepo({ parent: root, name: 'sha256', init: ['--object-format=sha256'] }).commit({ 'a.py': '' })
    const { url } = await serve(intercept)
    expect(await failureOf(() => read(`${url}/sha256`))).toMatch(/SHA-256.*Clone it/)
  })
})

describe('downloads', () => {
  test('a fetch works in a process that may not write to disk', async () => {
    const { project } = await serve()
    const { build } = await import('vite')
    const outDir = scratch()
    const server = join(import.meta.dirname, '../../../../server')
    const input = { target: join(server, 'jobs/target.ts'), source: join(server, 'sources/git/source.ts') }
    await build({
      configFile: false,
      logLevel: 'error',
      build: { ssr: true, outDir, rolldownOptions: { input } },
    })
    fs.symlinkSync(join(server, '../node_modules'), join(outDir, 'node_modules'))
    fs.copyFileSync(join(server, '../package.json'), join(outDir, 'package.json'))
    const script = `
      import { findTarget } from './target.js'
      import { parseSource } from './source.js'
      const watcher = { signal: new AbortController().signal, report() {} }
      const target = await findTarget(parseSource('${project}'), { ref: null }, {}, watcher)
      console.log((await target.open()).head, process.permission.has('fs.write'))`
    const known = (flag) => process.allowedNodeEnvironmentFlags.has(flag)
    const flags = [
      ['--permission', '--experimental-permission'].find(known),
      ...['--allow-net'].filter(known),
    ]
    const args = [...flags, '--allow-fs-read=*', '--input-type=module', '--eval', script]
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: outDir })
    expect(stdout).toBe(`${whole.at(-1).id} false\n`)
  })

  test('progress counts bytes, then objects', async () => {
    const reports = []
    await read((await serve()).project, { report: (progress) => reports.push(progress) })
    const total = pack.readUInt32BE(8)
    expect([...new Set(reports.map(({ phase }) => phase))]).toEqual(['opening', 'downloading', 'indexing'])
    expect(reports.findLast(({ phase }) => phase === 'downloading').done).toBeGreaterThan(pack.length / 2)
    expect(reports.at(-1)).toEqual({ phase: 'indexing', done: total, total })
  })

  test.each([
    [null, 'main'],
    ['nested', 'nested'],
    [whole[2].id, whole[2].id],
  ])('the head of %s is known without a download', async (ref, refName) => {
    const { project, requests } = await serve()
    expect(await targetOf(project, { ref })).toMatchObject({
      refName,
      head: git(served, ['rev-parse', `${refName}^{commit}`]),
    })
    expect(requests.filter(isDownload)).toEqual([])
  })

  test('a pack is used again until a force-push', async () => {
    const path = publish('pushed')
    const { url, requests } = await serve()
    const slot = {}
    await read(`${url}/pushed`, { slot })
    expect(await read(`${url}/pushed`, { slot, ref: 'main~1' })).toEqual(whole.slice(0, -1))
    expect(requests.filter(isDownload)).toHaveLength(1)
    git(path, ['update-ref', 'HEAD', git(path, ['commit-tree', '-m', 'Anew', 'v1^{tree}'])])
    expect(await read(`${url}/pushed`, { slot })).toEqual(readByGit(path))
  })

  test('a branch that moves after it was looked up gives the commit that was seen', async () => {
    const path = publish('moving')
    const target = await targetOf(`${(await serve()).url}/moving`)
    git(path, ['branch', 'kept', 'main'])
    git(path, ['update-ref', 'HEAD', 'side'])
    expect((await target.open()).head).toBe(whole.at(-1).id)
  })
})

describe('redirects', () => {
  const moved = (status, isMoved) => (request, response, pass) =>
    request.url.startsWith('/old') && isMoved(request)
      ? reply(status, { location: request.url.replace('/old', '/project.git') })(request, response)
      : pass()

  test.each([301, 302, 303, 307, 308])('%i', async (status) => {
    const { url } = await serve(moved(status, () => true))
    expect(await read(`${url}/old`, { ref: 'main' })).toEqual(whole)
  })

  test('on discovery only', async () => {
    const { url } = await serve(moved(301, ({ method }) => method === 'GET'))
    expect(await read(`${url}/old`)).toEqual(whole)
  })

  test.each(['/project.git/info/refs', 'data:,/info/refs'])('to %s without end', async (location) => {
    const { project } = await serve(reply(302, { location }))
    expect(await failureOf(() => read(project))).toMatch(
      `not-git: ${project} redirects, but not to a git repository`,
    )
  })
})
