import type { Role } from '../model/files.ts'
import { SINCE_AGENTS } from './range.ts'

export const RULER_IDS = ['paper', 'review'] as const
export type RulerId = (typeof RULER_IDS)[number]

/** What chooses the commits and files of a scan. Other settings make another scan. */
export interface Settings {
  /** Null follows HEAD. */
  ref: string | null
  samples: number
  spacing: 'commits' | 'time'
  since: string | null
  until: string | null
  /** Empty takes every language. */
  languages: string[]
  include: string[]
  exclude: string[]
  /** Keeps vendored, generated and minified files. */
  allFiles: boolean
  /** Only those that were set. They win over the repository's own. */
  thresholds: Partial<Record<string, number>>
  /** The date on which coding agents arrived, for a team whose agents leave no mark. Left out when it is not set. */
  agentsSince?: string | undefined
  /** The glob of the folders that stand in for commits. Left out for a git history. */
  checkpoints?: string | undefined
}

/** What a repository says about itself in its `slopeline.json`. */
export interface RepoConfig {
  include: string[]
  exclude: string[]
  thresholds: Partial<Record<string, number>>
  /** This and the rest are left out when they are not set, since exports show this object. */
  agents?: TeamAgent[]
  roles?: RoleGlobs
  ruler?: RulerId
  agentsSince?: string
  /** By kind or rule, the globs where it is not reported. */
  off?: Record<string, string[]>
  /** By an alert's id, why it is accepted. */
  accepted?: Record<string, string>
}

export type RoleGlobs = Partial<Record<Role, string[]>>

/** An entry under `agents` in `slopeline.json`. */
export interface TeamAgent {
  name: string
  addresses: string[]
  /** A key, a key with the start of its value, or a whole line. */
  trailers: string[]
  /** The starts of subjects. */
  subjects: string[]
  /** The starts of merged branches' names. */
  branches: string[]
}

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  ref: null,
  samples: 30,
  spacing: 'commits',
  since: null,
  until: null,
  languages: [],
  include: [],
  exclude: [],
  allFiles: false,
  thresholds: {},
}

export const MAX_SAMPLES = 500

/** A few words for each setting that is not the default, leaving out the ref. */
export function describeSettings(settings: Settings): string[] {
  const { samples, spacing, since, until, languages, include, exclude, allFiles, thresholds } = settings
  return [
    since && describeSince(since),
    until && `until ${until}`,
    samples !== DEFAULT_SETTINGS.samples && `${samples} samples`,
    spacing === 'time' && 'spaced by time',
    languages.join(', '),
    ...include.map((glob) => `only ${glob}`),
    ...exclude.map((glob) => `without ${glob}`),
    allFiles && 'all files',
    settings.checkpoints,
    settings.agentsSince && `agents since ${settings.agentsSince}`,
    ...Object.entries(thresholds).map(([name, value]) => `${name} ${value}`),
  ].filter((words): words is string => Boolean(words))
}

function describeSince(since: string): string {
  if (since === SINCE_AGENTS) return 'since agents arrived'
  return /[dwmy]$/.test(since) ? `last ${since}` : `since ${since}`
}
