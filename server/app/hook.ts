/** Tells a coding agent what its edits did, each finding once. */
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir, userInfo } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import * as z from 'zod'
import { checked } from '../../core/input/schemas.ts'
import { unique } from '../../core/model/collections.ts'
import { AppError, messageOf } from '../../core/model/errors.ts'

const eventSchema = z.object({
  hook_event_name: z.string().optional(),
  session_id: z.string().optional(),
  conversation_id: z.string().optional(),
  cwd: z.string().optional(),
  workspace_roots: z.array(z.string()).optional(),
  tool_input: z
    .object({ file_path: z.string(), notebook_path: z.string(), command: z.string() })
    .partial()
    .catch({}),
})

export interface HookEvent {
  name: string
  session: string
  /** The work trees that hold the edited files. A linked one is not the agent's project folder. */
  roots: string[]
}

const HINT = 'Run `slopeline hook` as an agent’s hook after a tool, which sends the event as JSON on stdin.'
/** Codex names the files in its patch. */
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm

export function readHookEvent(text: string): HookEvent {
  const event = checked(eventSchema, parsed(text), HINT)
  const { file_path: file, notebook_path: notebook, command = '' } = event.tool_input
  const folder = [event.cwd, event.workspace_roots?.[0]].find(Boolean) ?? '.'
  const edited = [file, notebook, ...Array.from(command.matchAll(PATCHED_FILE), ([, path]) => path)]
  const paths = edited.flatMap((path) => (path ? resolve(folder, path.trim()) : []))
  return {
    name: event.hook_event_name ?? 'PostToolUse',
    session: event.session_id ?? event.conversation_id ?? '',
    roots: unique((paths.length > 0 ? paths : [resolve(folder)]).flatMap((path) => workTreeOf(path) ?? [])),
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (cause) {
    throw new AppError('bad-input', `The hook’s input is not JSON: ${messageOf(cause)}.`, {
      hint: HINT,
      cause,
    })
  }
}

export function workTreeOf(path: string): string | undefined {
  for (let folder = path; ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder
    if (dirname(folder) === folder) return undefined
  }
}

/**
 * Gives the findings that this session has not been told, and remembers those that stand now.
 * The memory is a temporary file, which an agent's sandbox can write when it cannot write the database.
 */
export function untold<Finding>(session: string, root: string, findings: Map<string, Finding>): Finding[] {
  const folder = join(tmpdir(), `slopeline-hook-${userInfo().uid}`)
  const file = join(folder, createHash('sha256').update(`${session} ${root}`).digest('hex'))
  const told = new Set(existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [])
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  writeFileSync(file, [...findings.keys()].join('\n'))
  return [...findings].flatMap(([key, finding]) => (told.has(key) ? [] : finding))
}
