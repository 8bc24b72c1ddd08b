import { isCounted } from '../../core/analysis/ranking/votes.ts'
import { isoTime } from '../../core/model/format.ts'
import type { LoggedVote } from '../../db/votes.ts'
import { tabulate, type ColumnSpec, type List } from './list.ts'

const sideColumns = (side: 'left' | 'right'): ColumnSpec<LoggedVote>[] => [
  [`${side}_repo`, 'text', (vote) => vote[side].repo],
  [`${side}_commit`, 'commit', (vote) => vote[side].commit],
  [`${side}_path`, 'text', (vote) => vote[side].path],
  [`${side}_is_test`, 'flag', (vote) => vote[side].isTest],
  [`${side}_start_line`, 'whole', (vote) => vote[side].startLine],
  [`${side}_end_line`, 'whole', (vote) => vote[side].endLine],
]

/** The log as rows, with all that it takes to replay the ratings elsewhere. */
export const voteList = (log: LoggedVote[]): List =>
  tabulate(log, [
    ['vote', 'whole', ({ id }) => id],
    ['cast_at', 'time', ({ castAtMs }) => isoTime(castAtMs)],
    ['sloppier', 'text', ({ choice }) => choice],
    ['elapsed_ms', 'whole', ({ elapsedMs }) => elapsedMs],
    ['counted', 'flag', isCounted],
    ['language', 'text', ({ language }) => language],
    ...sideColumns('left'),
    ...sideColumns('right'),
  ])
