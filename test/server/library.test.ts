import { expect, test } from 'vitest'
import { scan, scoreFile } from '../../server/library/index.ts'
import { clonedFunctions, functionWithCc, plainLines } from '../support/code.ts'
import { scratch } from '../support/repo.ts'
import { column, repoWith } from '../support/scan.ts'
import { newDb, scanJson } from '../support/slopeline.ts'

test('scan gives what the command prints', async () => {
  const { path } = repoWith(
    { 'a.py': plainLines(2) },
    { 'test_a.py': plainLines(3) },
    { 'b.py': plainLines(4) },
  )
  const result = await scan(path, { samples: 2, filters: { tests: false }, db: newDb() })
  expect(column(result.samples, 'lines')).toEqual([2, 6])
  expect(result).toEqual(await scanJson([path, '--samples', '2', '--no-tests']))
})

test('scan rejects with a code and a next step, or with the reason for an abort', async () => {
  const db = newDb()
  await expect(scan(scratch(), { db })).rejects.toMatchObject({
    code: 'not-a-repository',
    hint: expect.any(String),
  })
  await expect(scan('.', { db, sample: 3 })).rejects.toThrow('unknown key "sample"')
  const controller = new AbortController()
  const scanning = scan(repoWith({ 'a.py': plainLines(1) }).path, { db, signal: controller.signal })
  controller.abort(new Error('enough'))
  await expect(scanning).rejects.toThrow('enough')
})

test('scoreFile scores text or bytes, however they were saved', async () => {
  const text = functionWithCc('run', 16) + clonedFunctions(2)
  const score = await scoreFile('a.py', text)
  expect(score).toMatchObject({
    language: 'python',
    lines: 26,
    clone_lines: 10,
    verbosity: 10 / 26,
    erosion: 64 / (64 + 2 * Math.sqrt(5)),
    functions: [{ name: 'run', cc: 16, mass: 64 }, { name: 'copy_0' }, { name: 'copy_1' }],
    clones: [{ start_line: 17 }, { start_line: 22 }],
  })
  const saved = `\ufeff${text.replaceAll('\n', '\r\n')}`
  expect([await scoreFile('a.py', saved), await scoreFile('a.py', Buffer.from(saved, 'utf16le'))]).toEqual([
    score,
    score,
  ])
  await expect(scoreFile('notes.txt', text)).rejects.toMatchObject({ code: 'unsupported-language' })
})
