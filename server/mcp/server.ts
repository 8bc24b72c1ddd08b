/** The tools that a coding agent can call. The process stays up between calls, and its parsers with it. */
import { McpServer, type CallToolResult } from '@modelcontextprotocol/server'
import * as z from 'zod'
import { MOST_PRIORITIES } from '../../core/analysis/priorities/ranking.ts'
import { problemOf } from '../../core/model/errors.ts'
import type { Contents } from '../../core/model/files.ts'
import { printableLines } from '../../core/model/printable.ts'
import { review } from '../../core/rulers/review.ts'
import { NO_FILTERS } from '../../core/select/filters.ts'
import { DEFAULT_SETTINGS } from '../../core/select/settings.ts'
import { NO_PRIORITIES, priorityLines, showPriority } from '../../core/text/priorities.ts'
import { seriesOf } from '../../core/track/series.ts'
import manifest from '../../package.json' with { type: 'json' }
import { checkEdits } from '../app/check/edits.ts'
import { prioritiesAtHead } from '../app/head-priorities.ts'
import { withRepository } from '../app/open-repository.ts'
import { briefly, newsOf } from '../formats/check/items.ts'
import { gainsOf, headlineOf } from '../formats/check/words.ts'
import { UNWATCHED } from '../jobs/watcher.ts'
import { parseSource } from '../sources/git/source.ts'
import { explain } from './explain.ts'
import { findSimilarCode } from './find-similar.ts'
import { placeAt } from './place.ts'

const path = z.string().default('.').describe('The absolute path of a file or folder in the repository')
const annotations = { readOnlyHint: true, openWorldHint: false }

const INSTRUCTIONS =
  'Call find_similar before you write a helper, and check after you edit. Fix what check reports before you finish.'

export function createMcpServer(dbPath: string): McpServer {
  const server = new McpServer(
    { name: 'slopeline', version: manifest.version },
    { instructions: INSTRUCTIONS },
  )
  server.registerTool(
    'check',
    {
      description:
        'What your branch and uncommitted edits added to the whole repository: new copies, tangled functions and waste, each with its place and next step.',
      inputSchema: z.object({
        path,
        base: z.string().optional().describe('The branch to compare with. By default, the default branch'),
      }),
      annotations,
    },
    (asked) => answer(() => check(dbPath, asked.path, asked.base)),
  )
  server.registerTool(
    'priorities',
    {
      description:
        'What to refactor first at the last commit, in the folder of `path`: tangled functions and copies that are still being worked on.',
      inputSchema: z.object({ path, limit: z.int().min(1).max(MOST_PRIORITIES).default(3) }),
      annotations,
    },
    (asked) => answer(() => priorities(dbPath, asked.path, asked.limit)),
  )
  server.registerTool(
    'find_similar',
    {
      description:
        'Does this exist already? Call it before you write a function, with the file that it would go in as `path`.',
      inputSchema: z.object({
        path,
        name: z.string().optional().describe('The name that you would give it'),
        code: z.string().optional().describe('A draft of it'),
      }),
      annotations,
    },
    (asked) => answer(() => findSimilarCode(dbPath, asked)),
  )
  server.registerTool(
    'explain',
    {
      description:
        'What is wrong in a file or one of its functions, and how to fix it; or what a rule that `check` named means.',
      inputSchema: z.object({
        path,
        name: z.string().optional().describe('A function in that file'),
        line: z.int().min(1).optional().describe('A line of that function'),
        rule: z.string().optional().describe('A rule or a kind of trigger'),
      }),
      annotations,
    },
    (asked) => answer(() => explain(dbPath, asked)),
  )
  return server
}

async function answer(work: () => Promise<string[]>): Promise<CallToolResult> {
  const contentOf = (lines: string[]): CallToolResult['content'] => [
    { type: 'text', text: printableLines(lines.join('\n')) },
  ]
  try {
    return { content: contentOf(await work()) }
  } catch (error) {
    const { message, hint } = problemOf(error)
    return { content: contentOf([message, hint]), isError: true }
  }
}

async function check(dbPath: string, typed: string, base: string | undefined): Promise<string[]> {
  const result = await checkEdits(dbPath, placeAt(typed, true).root, { base, failOn: ['recommended'] })
  return [
    headlineOf(result),
    ...gainsOf(result),
    ...briefly(newsOf(result).flatMap(({ items }) => items)),
    ...result.warnings.map(({ message }) => `Warning: ${message}`),
  ]
}

async function priorities(dbPath: string, typed: string, count: number): Promise<string[]> {
  const { root, folder } = placeAt(typed)
  const request = { source: parseSource(root), settings: DEFAULT_SETTINGS }
  const { found } = await withRepository(dbPath, request, UNWATCHED, async (opened) => {
    const { history, measurer, lens } = opened
    const contents: Contents[] = await measurer.measureRevisions([history.at(history.head)])
    const code = seriesOf(contents, { ...lens, ruler: review })
    return { found: await prioritiesAtHead(opened, code, { ...NO_FILTERS, folder }, count), warnings: [] }
  })
  return found.length > 0 ? found.map(showPriority).flatMap(priorityLines) : [NO_PRIORITIES]
}
