/** Posts a report on a pull request, or updates the comment that holds the last one. */
import { readFileSync } from 'node:fs'

interface Comment {
  id: number
  body?: string
}

const { GITHUB_API_URL, GITHUB_REPOSITORY, GITHUB_TOKEN, PULL_REQUEST, CHECKED_PATH = '.' } = process.env
const PAGE_SIZE = 100
// Each checked folder has a comment of its own.
const MARK = `<!-- slopeline ${encodeURIComponent(CHECKED_PATH)} -->`

async function ask(method: string, path: string, body?: object): Promise<unknown> {
  const response = await fetch(`${GITHUB_API_URL}/repos/${GITHUB_REPOSITORY}/issues/${path}`, {
    method,
    headers: { Authorization: `Bearer ${GITHUB_TOKEN}`, Accept: 'application/vnd.github+json' },
    body: body && JSON.stringify(body),
  })
  if (!response.ok) throw new Error(`GitHub answered ${response.status}.`)
  return response.json()
}

async function findEarlier(): Promise<Comment | undefined> {
  for (let page = 1; ; page++) {
    const comments = (await ask(
      'GET',
      `${PULL_REQUEST}/comments?per_page=${PAGE_SIZE}&page=${page}`,
    )) as Comment[]
    const earlier = comments.find(({ body }) => body?.startsWith(MARK))
    if (earlier || comments.length < PAGE_SIZE) return earlier
  }
}

const body = `${MARK}\n${readFileSync(process.argv[2] ?? '', 'utf8')}`
try {
  const earlier = await findEarlier()
  await (earlier
    ? ask('PATCH', `comments/${earlier.id}`, { body })
    : ask('POST', `${PULL_REQUEST}/comments`, { body }))
} catch (error) {
  // The token of a pull request from a fork may only read.
  console.log(
    `::notice::Slopeline left no comment. ${(error as Error).message} The report is in the job summary. A comment needs "pull-requests: write", which a fork never has.`,
  )
}
