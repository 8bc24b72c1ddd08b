import { NO_COUNTS } from '../../core/model/counts.ts'

export const fileWith = (path, counts, more = {}) => ({
  path,
  language: 'python',
  isTest: false,
  blob: `${path} ${JSON.stringify(counts)}`,
  measureId: 1,
  partlyParsed: false,
  counts: { ...NO_COUNTS, ...counts },
  ...more,
})

/** A frame for each list of files, a day apart. A file with a reason is a skipped one. */
export const framesOf = (...lists) =>
  lists.map((files, day) => ({
    commit: String(day),
    committedAtMs: Date.UTC(2024, 0, day + 1),
    subject: 'Change',
    commits: day === 0 ? null : 1,
    files: files.filter(({ reason }) => !reason),
    skipped: files.filter(({ reason }) => reason),
  }))
