import { expect, test } from 'vitest'
import { commitUrl, compareUrl, linesUrl } from '../../../../core/model/links.ts'
import { siteFor } from '../../../../server/sources/git/site.ts'
import { parseSource } from '../../../../server/sources/git/source.ts'
import { createRepo } from '../../../support/repo.ts'
import { scan } from '../../../support/scan.ts'
import { serve } from './remotes.ts'

const repo = createRepo()

test.each([
  ['git@github.com:org/app.git', 'https://github.com/org/app'],
  ['github.com:org/app.git', 'https://github.com/org/app'],
  ['https://me:hunter2@github.com/org/app.git', 'https://github.com/org/app'],
  ['git@github.com-work:org/app.git', 'https://github.com/org/app'],
  ['git@work.github.com:org/app.git', 'https://github.com/org/app'],
  ['ssh://git@gitlab.com_work/org/sub/app', 'https://gitlab.com/org/sub/app'],
  ['ssh://git@gitlab.example.org:2222/org/app', 'https://gitlab.example.org/org/app'],
  ['http://gitlab.lan/org/app', 'http://gitlab.lan/org/app'],
  ['git@codeberg.org:org/app.git', 'https://codeberg.org/org/app'],
  ['git@github-work:org/app.git', undefined],
  ['git@github.work:org/app.git', undefined],
  ['git@github.com.work:org/app.git', undefined],
  ['work:org/app.git', undefined],
  ['git@bitbucket.org:org/app.git', undefined],
  ['https://example.org/github.com/app', undefined],
  ['https://[github.com/org/app', undefined],
  ['mirrors/app', undefined],
])('a clone of %s links to %s', (origin, url) => {
  repo.git('config', 'remote.origin.url', origin)
  expect(siteFor(parseSource(repo.path))?.url).toBe(url)
})

test.each([
  ['github.com', '', 'blob', 'L2-L5'],
  ['gitlab.example.org', '/-', 'blob', 'L2-5'],
  ['codeberg.org', '', 'src/commit', 'L2-L5'],
])('the links of %s', (host, dash, page, lines) => {
  const site = { ...siteFor(parseSource(`${host}/org/app`)), folder: 'api/' }
  const span = { startLine: 2, endLine: 5 }
  expect([
    commitUrl(site, 'a'),
    compareUrl(site, 'a', 'b'),
    linesUrl(site, 'a', '(x)/a #1.py', span),
  ]).toEqual(
    ['commit/a', 'compare/a...b', `${page}/a/api/%28x%29/a%20%231.py#${lines}`].map(
      (end) => `https://${host}/org/app${dash}/${end}`,
    ),
  )
})

test.each([
  ['x-gitlab-meta', '{}', 'GitLab'],
  ['x-github-request-id', '1', 'GitHub'],
  ['set-cookie', ['lang=en', 'i_like_gitea=1; Path=/'], 'Gitea'],
  ['server', 'nginx', undefined],
])('a server that sends %s: %j is linked as %s', async (name, value, host) => {
  const { project } = await serve((_, response, pass) => {
    response.setHeader(name, value)
    pass()
  })
  expect((await scan({ path: project }, { samples: 1 })).scan.facts.site?.host).toBe(host)
})
