import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { branchOff, wordy } from '../../support/check.ts'
import { scratch } from '../../support/repo.ts'
import { newDb, slopeline } from '../../support/slopeline.ts'

const hookIn = (cwd) => {
  const options = { db: newDb(), env: { TMPDIR: scratch() } }
  return (event) =>
    slopeline(['hook'], { ...options, input: JSON.stringify({ session_id: 's', cwd, ...event }) })
}

test('tells of each finding once, though its lines move, and is silent otherwise', async () => {
  const repo = branchOff({ 'a.ts': '' })
  const hook = hookIn(repo.path)
  const after = async (text) => {
    repo.write({ 'a.ts': text })
    const { code, stdout, stderr } = await hook({
      hook_event_name: 'PostToolUse',
      tool_input: { file_path: join(repo.path, 'a.ts') },
    })
    expect([code, stderr]).toEqual([0, ''])
    return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext.match(/a\.ts:\d+/g)
  }
  expect(await after('export const a = 1\n')).toBe('')
  expect(await after(wordy('big'))).toEqual(['a.ts:2'])
  expect(await after(`\n\n${wordy('big')}`)).toBe('')
  expect(await after(wordy('small', 2) + wordy('big'))).toEqual(['a.ts:2'])
})

test.each([
  ['Claude Code', (path) => ({ tool_input: { file_path: path } }), 'hookSpecificOutput'],
  [
    'Codex',
    (path) => ({ tool_input: { command: `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch` } }),
    'hookSpecificOutput',
  ],
  [
    'Cursor',
    (path) => ({ hook_event_name: 'postToolUse', cwd: '', tool_input: { file_path: path } }),
    'additional_context',
  ],
])('checks the linked work tree that %s edited', async (_, eventFor, key) => {
  const repo = branchOff({ 'a.ts': '' })
  const linked = join(scratch(), 'linked')
  repo.git('worktree', 'add', '--quiet', linked)
  writeFileSync(join(linked, 'b.ts'), wordy('big'))
  const { stdout } = await hookIn(repo.path)(eventFor(join(linked, 'b.ts')))
  expect(Object.keys(JSON.parse(stdout))).toEqual([key])
  expect(stdout).toContain('b.ts:2')
})

test('an edit outside any repository is passed over, and input that is no event is named', async () => {
  expect(await hookIn(scratch())({ tool_input: { file_path: 'a.ts' } })).toEqual({
    code: 0,
    stdout: '',
    stderr: '',
  })
  expect((await slopeline(['hook'], { input: 'edit' })).stderr).toContain('is not JSON')
})
