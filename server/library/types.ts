/** What scripts give and get. Results have the names of the CSV and JSON exports. This file imports nothing, since it ships. */

/** `paper` is for citing, and `review` for deciding what to do. */
export type Ruler = 'paper' | 'review'

export interface FileOptions {
  /** By default that of `slopeline.json` in a scan, and else `paper`. `auto` takes `paper` for Python, and else `review`. */
  ruler?: Ruler | 'auto'
}

export interface ScanOptions extends FileOptions {
  /** A branch, tag or commit. By default, HEAD. */
  ref?: string
  samples?: number
  spacing?: 'commits' | 'time'
  /** A date such as `2024-01-31`, or a length before the head commit such as `90d`. */
  since?: string
  until?: string
  languages?: string[]
  include?: string[]
  exclude?: string[]
  /** Keeps vendored, generated and minified files. */
  allFiles?: boolean
  thresholds?: Record<string, number>
  /** The date on which coding agents arrived. */
  agentsSince?: string
  filters?: { folder?: string; language?: string; tests?: boolean; testAlerts?: boolean }
  /** By default the one that the command and the dashboard use. */
  db?: string
  signal?: AbortSignal
}

export interface CheckpointOptions extends Omit<ScanOptions, 'ref' | 'since' | 'until' | 'agentsSince'> {
  /** The glob of the source's folders that stand in for commits. */
  checkpoints: string
}

/** What needs commits or dates is null. */
export interface CheckpointResult extends Omit<ScanResult, 'head' | 'ref' | 'samples' | 'alerts'> {
  head: null
  ref: null
  samples: (Omit<SampleRow, 'commit' | 'committed_at' | 'subject'> & {
    commit: null
    committed_at: null
    subject: null
    revision: string
  })[]
  alerts: (Omit<AlertRow, 'opened_commit'> & { opened_commit: null })[]
}

export interface ScanResult {
  source: string
  head: string
  ref: string
  engine: string
  ruler: Ruler
  verdict: string
  grade: Grade | null
  grade_score: number | null
  grades: Partial<Record<Ruler, Grade | null>>
  lines_by_role: Record<'product' | 'test' | 'tooling' | 'example' | 'migration', number> | null
  warnings: { code: string; message: string; hint: string }[]
  samples: SampleRow[]
  slopes: SlopeRow[]
  alerts: AlertRow[]
  phases: PhaseRow[]
  priorities: PriorityRow[]
  coupling: { repo: string; path: string; partner: string; together: number; share: number }[]
  skipped: { repo: string; commit: string; path: string; reason: string; lines: number | null }[]
}

export type Grade = 'A' | 'B' | 'C' | 'D' | 'F'

export interface LineCounts {
  lines: number
  code_lines: number
  flagged_lines: number
  clone_lines: number
  rule_lines: number
  advice_lines: number
  counted_only_lines: number
}

/** A ratio with nothing under it is null. */
export interface Ratios {
  verbosity: number | null
  erosion: number | null
}

export interface SampleRow extends LineCounts, Ratios {
  repo: string
  index: number
  commit: string
  committed_at: string
  subject: string
  files: number
  delta_loc: number | null
  cross_file_clone_lines: number
  functions: number
  high_cc_functions: number
  max_cc: number
  total_mass: number
  high_cc_mass: number
  grade: Grade | null
  engine: string
  skipped_files: number
  skipped_lines: number
  partly_parsed_files: number
  partial: boolean
  commits: number | null
  non_merge_commits: number | null
  marked_commits: number | null
  ruler: Ruler
  grade_score: number | null
  /** A checkpoint's folder. */
  revision: string | null
}

export interface SlopeRow {
  repo: string
  metric: 'verbosity' | 'erosion' | 'loc'
  slope: number | null
  low: number | null
  high: number | null
  growth: number | null
  verdict: 'rising' | 'falling' | 'no-trend' | 'too-few'
  few_samples: boolean
  slope_lines: number | null
  ruler: Ruler
}

export interface AlertRow {
  repo: string
  kind: string
  status: 'open' | 'resolved' | 'dismissed' | 'event'
  path: string | null
  line: number | null
  name: string
  opened_commit: string
  resolved_commit: string | null
  message: string
  next_step: string
  dismissed_because: string | null
  id: string
  before: number | null
  after: number | null
  caused_by: string | null
  caused_at: string | null
}

export interface PhaseRow {
  repo: string
  metric: 'verbosity' | 'erosion'
  from_commit: string | null
  to_commit: string | null
  from_at: string | null
  to_at: string | null
  from: number
  to: number
  direction: 'rising' | 'falling' | 'level'
}

export interface PriorityRow extends Lines {
  repo: string
  rank: number
  id: string
  kind: 'function' | 'copies'
  name: string
  edits: number | null
  fixes: number | null
  last_edited_at: string | null
  caused_by: string | null
  why: string
  next_step: string
}

export interface Lines {
  path: string
  start_line: number
  end_line: number
}

export interface FileScore extends LineCounts, Ratios {
  path: string
  language: string
  engine: string
  ruler: Ruler
  partly_parsed: boolean
  functions: (Lines & {
    name: string
    cc: number
    size: number
    mass: number
    cognitive: number | null
    tangled: boolean | null
  })[]
  findings: (Lines & { rule: string; advice: boolean })[]
  clones: (Lines & { group: number; across_files: boolean })[]
}
