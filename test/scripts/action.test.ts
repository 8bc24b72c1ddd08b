/** Runs the action's own steps against a stand-in for GitHub. The steps that use other actions are only linted. */
import { execFile, execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { dirname, join } from 'node:path'
import { json } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { branchOff } from '../support/check.ts'
import { functionWithCc } from '../support/code.ts'
import { createRepo, git, GIT_ENV, scratch } from '../support/repo.ts'

const action = parse(readFileSync('action.yml', 'utf8'))

async function standIn({ isReadOnly = false } = {}) {
  const comments = [{ id: 1, body: 'Looks good.' }]
  const server = createServer(async (request, response) => {
    const body = request.method === 'GET' ? undefined : await json(request)
    if (body && isReadOnly) return response.writeHead(403).end('{}')
    if (request.method === 'POST') comments.push({ id: comments.length + 1, ...body })
    if (request.method === 'PATCH') Object.assign(comments[request.url.split('/').at(-1) - 1], body)
    response.end(JSON.stringify(body ?? comments))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close())
  return { comments, url: `http://127.0.0.1:${server.address().port}` }
}

/** On a checkout of one commit, as actions/checkout makes by default. */
async function runAction(origin, api) {
  const [workspace, temp] = [scratch(), scratch()]
  git(workspace, ['clone', '--quiet', '--depth=1', '--branch=feature', `file://${origin.path}`, '.'])
  const [output, summary] = ['output', 'summary'].map((name) => join(temp, name))
  const context = {
    ...Object.fromEntries(
      Object.entries(action.inputs).map(([name, input]) => [`inputs.${name}`, input.default]),
    ),
    'github.event.pull_request.number': '7',
  }
  let log = ''
  for (const step of action.runs.steps.filter(({ run, name }) => run && name !== 'Install')) {
    if (step.name === 'Fail' && !readFileSync(output, 'utf8').includes('passed=false')) continue
    const env = {
      ...GIT_ENV,
      ...JSON.parse(
        JSON.stringify(step.env ?? {}).replace(/\$\{\{ (.*?) }}/g, (_, name) => context[name] ?? ''),
      ),
      GITHUB_ACTION_PATH: process.cwd(),
      GITHUB_API_URL: api.url,
      GITHUB_BASE_REF: 'main',
      GITHUB_OUTPUT: output,
      GITHUB_REPOSITORY: 'team/shop',
      GITHUB_STEP_SUMMARY: summary,
      RUNNER_TEMP: temp,
    }
    const [error, printed] = await new Promise((resolve) =>
      execFile(
        'bash',
        ['-eo', 'pipefail', '-c', step.run],
        { cwd: workspace, env },
        (failure, stdout, stderr) => resolve([failure, stdout + stderr]),
      ),
    )
    log += printed
    if (error) return { failedAt: step.name, log, summary: readFileSync(summary, 'utf8') }
  }
  return {
    failedAt: null,
    log,
    sarif: JSON.parse(readFileSync(join(temp, 'slopeline', 'report.sarif'), 'utf8')),
  }
}

test('fails on a tangle, and keeps one comment up to date', async () => {
  const [api, origin] = [await standIn(), branchOff({ 'a.py': '' }, { 'a.py': functionWithCc('run', 20) })]
  expect((await runAction(origin, api)).failedAt).toBe('Fail')
  expect(api.comments[1].body).toContain('Failed on complexity-crossing')

  origin.commit({ 'a.py': functionWithCc('run', 3) })
  expect(await runAction(origin, api)).toMatchObject({ failedAt: null, sarif: { version: '2.1.0' } })
  expect(api.comments.map(({ body }) => body)).toEqual(['Looks good.', expect.stringContaining('Passed')])
})

test('a pull request from a fork gets its verdict in the job summary', async () => {
  const origin = branchOff({ 'a.py': '' }, { 'a.py': functionWithCc('run', 20) })
  const { failedAt, log, summary } = await runAction(origin, await standIn({ isReadOnly: true }))
  expect([failedAt, log, summary]).toEqual([
    'Fail',
    expect.stringContaining('left no comment'),
    expect.stringContaining('complexity-crossing'),
  ])
})

const actionlint = process.env.SLOPELINE_ACTIONLINT

test.skipIf(!actionlint)(
  'actionlint finds nothing in the documented workflow, the action or its steps',
  () => {
    const { path } = createRepo()
    const workflows = join(path, '.github', 'workflows')
    mkdirSync(workflows, { recursive: true })
    mkdirSync(join(path, 'slopeline'))
    copyFileSync('action.yml', join(path, 'slopeline', 'action.yml'))
    const [, documented] = /```yaml\n(name: Slopeline[^]*?)```/.exec(readFileSync('docs/check.md', 'utf8'))
    writeFileSync(
      join(workflows, 'documented.yml'),
      documented.replace(/uses: \S+slopeline@\S+/, 'uses: ./slopeline'),
    )
    // It reads only the heading of an action, so the steps are given to it as a workflow too.
    const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: 'string' }]))
    const jobs = { steps: { 'runs-on': 'ubuntu-latest', steps: action.runs.steps } }
    writeFileSync(join(workflows, 'steps.yml'), stringify({ on: { workflow_call: { inputs } }, jobs }))
    const shellcheck = join(dirname(actionlint), 'shellcheck')
    expect(execFileSync(actionlint, ['-shellcheck', shellcheck], { cwd: path, encoding: 'utf8' })).toBe('')
    expect(execFileSync(shellcheck, ['scripts/action/check.sh'], { encoding: 'utf8' })).toBe('')
  },
)
