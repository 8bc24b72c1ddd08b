import { expect, test } from 'vitest'
import { UNSPECIFIED } from '../../../../core/analysis/ledger/stretch.ts'
import { NO_FILTERS } from '../../../../core/select/filters.ts'
import { readLedger, viewWithCommits } from '../../../../server/app/ledger.ts'
import { readOverview } from '../../../../server/app/trajectory.ts'
import { plainLines } from '../../../support/code.ts'
import { BY_CLAUDE, ledger, longRepo } from '../../../support/ledger.ts'
import { createRepo } from '../../../support/repo.ts'
import { column, scan } from '../../../support/scan.ts'

const ALL = { ...UNSPECIFIED, latest: 100 }
const withSubjects = (...subjects) =>
  longRepo(subjects.map((subject, count) => ({ subject, files: { 'a.py': plainLines(count + 1) } })))
const agentsIn = (db, scanId) => column(viewWithCommits(db, scanId, NO_FILTERS, ALL).commits, 'agent')

test("an agent's branch marks its own commits, and not those that it was cut from or merged in", async () => {
  const repo = createRepo()
  const work = (name, subject = 'Change') => repo.commit({ [`${name}.py`]: plainLines(1) }, { subject })
  const branch = (name, from) => repo.git('switch', '--quiet', '--create', name, from)
  work('first')
  branch('other', 'main')
  work('merged_in')
  branch('dev', 'main')
  work('cut_from')
  branch('codex/fix', 'dev')
  work('unmarked')
  repo.merge('other')
  work('marked', `Change${BY_CLAUDE}`)
  work('also_unmarked')
  repo.git('switch', '--quiet', 'dev')
  repo.merge('codex/fix')
  repo.git('switch', '--quiet', 'main')
  repo.merge('dev')
  const { rows, agents } = await ledger(repo)
  expect(agents).toMatchObject({
    authored: 6,
    agents: [
      { name: 'Codex', commits: 2 },
      { name: 'Claude Code', commits: 1 },
    ],
  })
  expect(rows.at(-1)).toMatchObject({ agent: 'Codex', evidence: 'Branch: codex/fix', commits: 8 })
})

test('marks that an older list read are said to be, and a rescan reads them again and keeps the ledger', async () => {
  const repo = withSubjects('Begin', `Change${BY_CLAUDE}`)
  const { db, scanId } = await ledger(repo)
  const warnings = () => {
    const query = { ...ALL, ...NO_FILTERS, order: 'newest', rows: 1 }
    const views = [readOverview(db, scanId), readLedger(db, scanId, query)]
    return views.map((view) => column(view.warnings, 'code'))
  }
  expect(warnings()).toEqual([[], []])

  db.exec(`UPDATE scans SET facts = json_set(facts, '$.marksVersion', 1); DELETE FROM scan_marks`)
  expect([warnings(), agentsIn(db, scanId)]).toEqual([
    [['old-marks'], ['old-marks']],
    [null, null],
  ])

  expect(await scan(repo, { db })).toMatchObject({ scanId, wasUpToDate: false, parsed: 0 })
  expect([warnings(), agentsIn(db, scanId)]).toEqual([
    [[], []],
    [null, 'Claude Code'],
  ])
  expect(await scan(repo, { db })).toMatchObject({ wasUpToDate: true })
})

test("a change of the team's marks reaches a stored ledger, and only on the branch that made it", async () => {
  const repo = withSubjects('Begin', '[agent] Change')
  repo.git('branch', 'before')
  const before = await ledger(repo, { ref: 'before' })
  const { db } = before
  expect(before.scan.facts.config).toStrictEqual({ include: [], exclude: [], thresholds: {} })

  const agentsWith = async (agents) => {
    repo.commit({ 'slopeline.json': JSON.stringify({ agents }) }, { date: '2024-02-01T00:00:00Z' })
    const scanned = await scan(repo, { db })
    return [scanned.agents.marked, agentsIn(db, scanned.scanId)]
  }
  expect(await agentsWith([{ name: 'Ours', subjects: ['[agent]'] }])).toEqual([1, [null, 'Ours']])
  expect(agentsIn(db, before.scanId)).toEqual([null, null])
  expect(await agentsWith([])).toEqual([0, [null, null]])
})
