/** Why a file that holds code was not scored. */
export const SKIP_REASONS = {
  vendored: 'Code from elsewhere, known by its path, its banner or .gitattributes',
  generated: 'Written by a tool, known by its path, its header, its content or .gitattributes',
  minified: 'Known by its name or its very long lines',
  excluded: 'Left out by an include or exclude glob',
  environment: 'Inside node_modules, a virtual environment or a cache',
  declarations: 'Type declarations, which hold no code',
  notebook: 'A notebook, whose JSON is not source',
  'unsupported-language': 'In a language that Slopeline does not score',
  'lfs-pointer': 'Kept in Git LFS, so the repository holds only a pointer to it',
  binary: 'Not text',
  'too-large': 'Larger than the file size limit',
  'too-slow': 'Took longer to parse than the time limit',
}

export type SkipReason = keyof typeof SKIP_REASONS

/** These files should have been scored, so a sample that has one is partial. */
export const isOverLimit = (reason: SkipReason): boolean => reason === 'too-large' || reason === 'too-slow'
