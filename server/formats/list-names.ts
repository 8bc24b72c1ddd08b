/** The names of the lists, apart from their columns, so that a command loads only the formats that it prints. */

export const SCAN_LIST_NAMES = [
  'samples',
  'slopes',
  'alerts',
  'commits',
  'skipped',
  'phases',
  'priorities',
  'coupling',
] as const
export type ScanListName = (typeof SCAN_LIST_NAMES)[number]

export const INSPECT_LIST_NAMES = ['files', 'functions', 'findings', 'clones', 'skipped'] as const
export type InspectListName = (typeof INSPECT_LIST_NAMES)[number]

export const STUDY_LIST_NAMES = ['repos', 'groups', 'differences'] as const
export type StudyListName = (typeof STUDY_LIST_NAMES)[number]
