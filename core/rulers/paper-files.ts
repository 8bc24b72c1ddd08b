import type { Contents } from '../model/files.ts'

/** A revision as the paper's ruler takes it. */
export const takenByPaper = (contents: Contents): Contents => contents
