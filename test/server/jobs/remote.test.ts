import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { DEFAULT_SETTINGS } from '../../../core/select/settings.ts'
import { openDatabase } from '../../../db/database.ts'
import { JobQueue } from '../../../server/app/job-queue.ts'
import { parseSource } from '../../../server/sources/git/source.ts'
import { requestsOf, rowsOf } from '../../../server/sources/list/study-list.ts'
import { plainLines } from '../../support/code.ts'
import { serveGit } from '../../support/git-server.ts'
import { createRepo, scratch } from '../../support/repo.ts'
import { column, scan } from '../../support/scan.ts'
import { csvRows, newDb, slopeline } from '../../support/slopeline.ts'

const parent = scratch()
const repo = createRepo({ parent })
repo.commit({ 'top.py': plainLines(100), 'src/a.py': plainLines(1), 'lib/src/b.py': plainLines(200) })
repo.commit({ 'top.py': plainLines(101) })
const head = repo.commit({ 'src/[id]~1/c.py': plainLines(2), 'src/deep/d.js': 'run()\n' })
repo.git('branch', 'release/1')
repo.git('branch', 'twin')
repo.git('tag', 'twin', 'HEAD~1')
const server = await serveGit(parent)
const url = `${server.url}/project`
afterAll(server.close)

describe('a browser URL', () => {
  test.each([
    ['tree/release/1/src', {}, [1, 4]],
    [`tree/${head}/src/`, {}, [1, 4]],
    ['tree/main/src/%5Bid%5D~1', {}, [2]],
    ['tree/main/src', { ref: 'HEAD~1' }, [1]],
    ['tree/main/src', { include: ['*.py'] }, [1, 3]],
    ['tree/main/src', { include: ['./a.py', 'deep/'] }, [1, 2]],
    ['blob/main/src/a.py', {}, [301, 302, 305]],
    ['src/branch/release/1/src', {}, [1, 4]],
    ['src/branch/main/src/a.py', {}, [301, 302, 305]],
    ['commits/main/src/a.py', {}, [301, 302, 305]],
    ['src/branch/HEAD/src', {}, [1, 4]],
    [`-/tree/${head}/src?ref_type=heads`, {}, [1, 4]],
    ['src/tag/twin/src', {}, [1]],
    ['src/branch/twin/src', {}, [1, 4]],
  ])('/%s with %j has samples of %j lines', async (page, settings, lines) => {
    expect(column((await scan({ path: `${url}/${page}` }, settings)).samples, 'lines')).toEqual(lines)
  })

  test('leaves its ref and folder in the settings, where a rescan finds them', async () => {
    const db = openDatabase(newDb())
    const { repo: stored, settings } = (await scan({ path: `${url}/tree/main/src` }, { db })).scan
    expect(settings).toMatchObject({ ref: 'main', include: ['/src'] })
    expect(await scan({ path: stored.location }, { db, ...settings })).toMatchObject({ wasUpToDate: true })
  })

  test('of a branch is rescanned as the branch, though a tag has its name', async () => {
    const { settings } = (await scan({ path: `${url}/src/branch/twin` })).scan
    expect((await scan({ path: url }, settings)).scan).toMatchObject({ head, refName: 'heads/twin' })
  })

  test.each([
    ['org/_git/shop', 'org/_git/shop?version=GBrelease%2F1&path=%2Fsrc', [1, 4]],
    ['org/_git/tool', 'org/_git/tool?version=GTtwin&path=%2Fsrc%2Fa.py', [301, 302]],
    ['scm/key/shop.git', 'projects/KEY/repos/shop/browse/src?at=refs%2Fheads%2Ftwin', [1, 4]],
  ])('of the repository at %s, as /%s, has samples of %j lines', async (served, page, lines) => {
    repo.git('clone', '--quiet', '--bare', '.', `${parent}/${served}`)
    expect(column((await scan({ path: `${server.url}/${page}` })).samples, 'lines')).toEqual(lines)
  })

  test('is inspected within its folder too', async () => {
    const { stdout } = await slopeline(['inspect', `${url}/tree/main/src/deep`, '--format', 'csv'])
    expect(column(csvRows(stdout), 'path')).toEqual(['src/deep/d.js'])
  })

  test.each(['tree', 'src/branch'])('/%s names a folder that is not there', async (kind) => {
    await expect(scan({ path: `${url}/${kind}/main/gone` })).rejects.toThrow('only /gone')
  })

  test('is another request for each folder', () => {
    const typed = [`${url}/tree/main/src`, `${url}/tree/main/lib`]
    expect(requestsOf(rowsOf(typed), { ...DEFAULT_SETTINGS, ref: 'v1' }).requests).toHaveLength(2)
  })

  test('is what its job gives to try again, less the token', async () => {
    const queue = new JobQueue(newDb())
    const page = `${url}/tree/main/src`
    const { job } = queue.start(parseSource(page.replace('//', '//me:secret@')), DEFAULT_SETTINGS)
    await queue.close()
    expect(job.location).toBe(page)
  })
})

describe('a rescan of an unchanged remote', () => {
  test('is up to date by the start of a commit id', async () => {
    const options = { db: openDatabase(newDb()), ref: head.slice(0, 8) }
    await scan({ path: url }, options)
    expect(await scan({ path: url }, options)).toMatchObject({ wasUpToDate: true })
  })

  test('is up to date with a file past the size limit, until that is raised', async () => {
    onTestFinished(() => void vi.unstubAllEnvs())
    const db = openDatabase(newDb())
    const scanWithin = (bytes) => (vi.stubEnv('SLOPELINE_MAX_FILE_BYTES', bytes), scan({ path: url }, { db }))
    expect(column((await scanWithin('100')).warnings, 'code')).toEqual(['partial'])
    expect(await scanWithin('100')).toMatchObject({ wasUpToDate: true })
    expect(await scanWithin('100000')).toMatchObject({ wasUpToDate: false, warnings: [] })
  })
})
