import type { LanguageLines } from '../../model/files.ts'
import { PUBLISHED } from '../paper.ts'
import type { Reference } from '../reference.ts'

export const reviewReference: (languages: LanguageLines[]) => Reference = () => PUBLISHED
