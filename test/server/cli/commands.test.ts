import { execFileSync } from 'node:child_process'
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { openDatabase } from '../../../db/database.ts'
import manifest from '../../../package.json' with { type: 'json' }
import { clonedFunctions, functionWithCc } from '../../support/code.ts'
import { serveGit } from '../../support/git-server.ts'
import { createRepo, scratch } from '../../support/repo.ts'
import { column, repoWith, rowCount } from '../../support/scan.ts'
import { BIN, csvRows, newDb, slopeline } from '../../support/slopeline.ts'

const repo = repoWith({
  'a.py': functionWithCc('f', 4),
  'b.py': clonedFunctions(2),
  'c.js': 'if (a === true) run()\n',
  'vendor/d.py': 'a = 1\n',
})

test.skipIf(process.platform === 'win32')(
  'a fresh build runs by its path, as a global install runs it',
  () => {
    expect(execFileSync(BIN, ['--version'], { encoding: 'utf8' })).toBe(`${manifest.version}\n`)
  },
)

describe('bad input', async () => {
  const site = await serveGit(scratch(), (_, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('<html></html>'),
  )
  afterAll(() => site.close())

  test.concurrent.for([
    ['a folder that is no repository', ['scan', scratch()], /not .*git repository/],
    ['a URL that is not git', ['scan', `${site.url}/page`], /git/],
    ['an unknown ref', ['scan', repo.path, '--ref', 'nope'], /nope/],
    ['no commits', ['scan', createRepo().path], /no commits/],
    ['no supported source', ['inspect', repoWith({ 'a.lua': 'print(1)' }).path], /in Lua/],
    ['an absent language', ['scan', repo.path, '--language', 'typescript'], /no typescript source/],
    ['a port in use', ['serve', '--no-open', '--port', new URL(site.url).port], /already in use/],
    ['no source', ['scan'], /No repository was given/],
    [
      'bad settings',
      ['scan', repo.path, '--samples', 'x', '--since', '1/2/24'],
      /"samples" must.*"since" is "1\/2\/24"/,
    ],
    ['a list that is missing', ['scan', '--from', join(scratch(), 'list.txt')], /list.txt cannot be read/],
    ['an unknown option', ['scan', repo.path, '--quickly'], /unknown option '--quickly'/],
    ['a database in memory', ['scan', repo.path, '--db', ':memory:'], /cannot be :memory:/],
    ['an unknown rule', ['rules', 'nope'], /no rule named "nope"/],
  ])('%s gives its cause and a next step, and stores nothing', async ([, args, cause], { expect }) => {
    const db = newDb()
    const { code, stdout, stderr } = await slopeline(args, { db })
    expect({ code, stdout }).toEqual({ code: 2, stdout: '' })
    expect(stderr).toMatch(/^error: .+\n {2}\S.+\n$/)
    expect(stderr.split('\n')[0]).toMatch(cause)
    expect(rowCount(openDatabase(db), 'repos')).toBe(0)
  })
})

test('--help names the commands, and each command its options', async () => {
  const [top, scan] = await Promise.all([slopeline(['--help']), slopeline(['scan', '--help'])])
  expect([top.code, scan.code]).toEqual([0, 0])
  expect(top.stdout).toMatch(/serve[^]*scan[^]*inspect[^]*rules[^]*Examples:/)
  expect(scan.stdout).toMatch(/--from[^]*--ref[^]*--samples[^]*--folder[^]*--format/)
})

describe('inspect', () => {
  test('gives every list of one commit, and stores no scan', async () => {
    const db = newDb()
    const { stdout } = await slopeline(['inspect', repo.path, '--format', 'json'], { db })
    expect(JSON.parse(stdout).scans[0]).toMatchObject({
      head: repo.commits[0],
      files: [
        { path: 'a.py', language: 'python', lines: 4, flagged_lines: 0 },
        { path: 'b.py', lines: 10, clone_lines: 10 },
        { path: 'c.js', language: 'javascript', rule_lines: 1 },
      ],
      functions: [
        { name: 'f', start_line: 1, end_line: 4, cc: 4, size: 4, mass: 8 },
        { name: 'copy_0' },
        { name: 'copy_1' },
      ],
      findings: [{ path: 'c.js', start_line: 1, end_line: 1 }],
      clones: [
        { group: 1, start_line: 1, end_line: 5 },
        { group: 1, start_line: 6, end_line: 10 },
      ],
      skipped: [{ path: 'vendor/d.py', reason: 'vendored' }],
    })
    expect(rowCount(openDatabase(db), 'scans')).toBe(0)
  })

  test('gives one list as CSV, through the filters', async () => {
    const { stdout } = await slopeline([
      'inspect',
      repo.path,
      '--list',
      'functions',
      '--folder',
      'a.py',
      '--format',
      'csv',
    ])
    expect(stdout).toBe(
      `repo,path,name,start_line,end_line,cc,size,mass,cognitive,tangled\r\n${repo.path},a.py,f,1,4,4,4,8.000000,6,false\r\n`,
    )
  })
})

test('rules lists those of a language, and explains one', async () => {
  const rules = csvRows((await slopeline(['rules', '--language', 'python', '--format', 'csv'])).stdout)
  expect(new Set(column(rules, 'language'))).toEqual(new Set(['python']))
  const { stdout } = await slopeline(['rules', rules[0].rule.replaceAll('-', ' ')])
  expect(stdout).toContain(rules[0].why)
  expect(stdout).toMatch(/Better: .+\n\nFlags:\n {4}\S[^]+Allows:\n {4}\S/)
})

test.each(['inspect', 'check', 'skill'])('%s warns of a filter that passes nothing', async (command) => {
  const warningsFor = async (folder) => (await slopeline([command, repo.path, '--folder', folder])).stderr
  expect(await warningsFor('mistyped')).toMatch(/^warning: .*\b(No (scored )?file|no product code)/)
  expect(await warningsFor('.//a.py')).toBe('')
})

test('a ~ that no shell expanded is the home folder, in every option that takes a file', async () => {
  const home = scratch()
  writeFileSync(join(home, 'list.txt'), repo.path)
  await slopeline(['scan', '--from=~/list.txt', '--db=~/a.db', '--output=~/new/a.txt'], {
    env: { HOME: home },
  })
  expect(readdirSync(home, { recursive: true }).sort()).toEqual(['a.db', 'list.txt', 'new', 'new/a.txt'])
})

test('an output of - is stdout', async () => {
  expect((await slopeline(['rules', '--format', 'csv', '-o', '-'])).stdout).toMatch(/^rule,language/)
})
