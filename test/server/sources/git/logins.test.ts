import { afterEach, describe, expect, test, vi } from 'vitest'
import { loginsFor } from '../../../../server/sources/git/remote/logins.ts'
import { parseSource, withToken } from '../../../../server/sources/git/source.ts'
import { failureOf, read } from './fixtures.ts'
import { band, isDownload, publish, reply, serve, whole } from './remotes.ts'

afterEach(() => vi.unstubAllEnvs())

const basic = (text) => `Basic ${btoa(text)}`
const as = (credentials, url) => url.replace('//', `//${credentials}@`)
const sent = ({ requests }) => requests.map(({ headers }) => headers.authorization)
const guarded =
  (authorization, refuse = reply(401)) =>
  (request, response, pass) =>
    request.headers.authorization === authorization ? pass() : refuse(request, response)

test.each(['me', 'me:expired'])('a public repository is read without sending %s', async (credentials) => {
  const { project } = await serve(guarded(undefined))
  expect(await read(as(credentials, project))).toEqual(whole)
})

describe.each([
  ['401', reply(401)],
  ['403', reply(403)],
  ['a sign-in page with 203', reply(203, { 'content-type': 'text/html' }, '<html>')],
  ['a redirect to _signin', reply(302, { location: '/_signin?reply_to=/project.git/info/refs' })],
  ['a redirect to single sign-on', reply(302, { location: 'https://sso.example.test/start' })],
])('a host that refuses with %s', (_, refuse) => {
  test('is asked anonymously, then once with a wrong token, and opens to the right one', async () => {
    const server = await serve(guarded(basic('me:s3/cret'), refuse))
    expect(await failureOf(() => read(as('me:wrong', server.project), { ref: 'main' }))).toMatch(
      /^access-denied: .*did not accept the token, or does not exist.*user name/,
    )
    expect(sent(server)).toEqual([undefined, basic('me:wrong')])
    expect(await read(as('me:s3%2Fcret', server.project))).toEqual(whole)
  })

  test.each(['', 'me'])('asks for a token when given "%s"', async (name) => {
    const { project } = await serve(refuse)
    expect(await failureOf(() => read(as(name, project)))).toMatch(/^access-denied: .*is private.*a token/)
  })
})

test.each([
  ['401', reply(401)],
  ['404', reply(404)],
  ['a login page', reply(200, { 'content-type': 'text/html' }, '<html>')],
  ['a limit on anonymous use', reply(429, { 'retry-after': '3600' })],
])('a token alone before the @ is sent after %s', async (_, refuse) => {
  const { project } = await serve(guarded(basic('token:'), refuse))
  expect(await read(as('token', project))).toEqual(whole)
})

test('a host may ask for the login only at the download', async () => {
  const guard = guarded(basic('me:secret'))
  const { project } = await serve((request, response, pass) =>
    isDownload(request) ? guard(request, response, pass) : pass(),
  )
  expect(await read(as('me:secret', project))).toEqual(whole)
})

test('404 to a token has two causes', async () => {
  const { project } = await serve((request, response) =>
    reply(request.headers.authorization ? 404 : 401)(request, response),
  )
  expect(await failureOf(() => read(as('me:token', project)))).toMatch(
    /^access-denied: .*does not exist, or the token may not read it/,
  )
})

test.each([
  ['github.com/a/b', undefined, [basic('x-access-token:t')]],
  ['dev.azure.com/o/p/_git/r', undefined, [basic('x-access-token:t')]],
  ['bitbucket.org/a/b', undefined, [basic('x-token-auth:t'), basic('x-bitbucket-api-token-auth:t')]],
  ['bitbucket.org/a/b', 'me', [basic('me:t')]],
])('a token for %s with the user name %s is sent as %j', (typed, user, expected) => {
  const logins = loginsFor(withToken(parseSource(typed), 't', user))
  expect(logins.map(({ authorization }) => authorization)).toEqual(expected)
})

test.each(['Bearer t', basic('x-access-token:t')])(
  'a token opens a repository under /scm/ as %s',
  async (form) => {
    const path = `scm/${form.length}/app`
    publish(path)
    const { url } = await serve(guarded(form))
    expect(await read(`${url}/${path}`, { token: 't' })).toEqual(whole)
  },
)

describe('after a redirect to another origin', () => {
  const movedTo =
    ({ url }) =>
    (request, response) =>
      reply(307, { location: url + request.url })(request, response)

  test('a login is not sent', async () => {
    const other = await serve()
    const first = await serve((request, response) =>
      (request.headers.authorization ? movedTo(other) : reply(401))(request, response),
    )
    expect(await read(as('me:secret', first.project), { ref: 'main' })).toEqual(whole)
    expect(new Set(sent(other))).toEqual(new Set([undefined]))
  })

  test('a private repository is refused with the URL to use', async () => {
    const other = await serve(reply(401))
    const first = await serve(movedTo(other))
    expect(await failureOf(() => read(as('me:secret', first.project)))).toContain(
      `scan ${other.project} itself`,
    )
    expect(new Set(sent(other))).toEqual(new Set([undefined]))
  })
})

const echo = ({ headers }) => `${headers.authorization} ${atob(headers.authorization.slice(6))}`

test.each([
  [
    'a refusal that repeats it',
    (request, response) => reply(403, { 'content-type': 'text/plain' }, echo(request))(request, response),
  ],
  [
    'a fatal message that repeats it',
    (request, response, pass) => (isDownload(request) ? response.end(band(3, echo(request))) : pass()),
  ],
  ['a page', reply(200)],
  ['a dropped connection', (_, response) => response.destroy()],
])('a secret is not in the error for %s', async (_, intercept) => {
  const server = await serve((request, response, pass) =>
    (request.headers.authorization ? intercept : reply(401))(request, response, pass),
  )
  for (const credentials of ['someone:hunter2', 'hunter2:']) {
    const failure = await failureOf(() => read(as(credentials, server.project)))
    expect(sent(server)).toContain(basic(credentials))
    expect(failure).not.toMatch(new RegExp(`hunter2|${btoa(credentials)}`))
  }
})

test('GITHUB_TOKEN is for github.com alone, and gives way to a password', () => {
  vi.stubEnv('GITHUB_TOKEN', 'secret\n')
  const chosen = (typed) => loginsFor(parseSource(typed)).map(({ authorization }) => authorization)
  expect(chosen('git@github.com:a/b')).toEqual([basic('x-access-token:secret')])
  expect(chosen('https://me@github.com/a/b')).toEqual([basic('me:'), basic('x-access-token:secret')])
  expect(chosen('https://me:mine@github.com/a/b')).toEqual([basic('me:mine')])
  for (const host of ['github.com.example.org', 'github.com:8443', 'example.org/github.com'])
    expect(chosen(`https://${host}/a/b`)).toEqual([])
})
