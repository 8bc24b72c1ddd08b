import { unique } from '../../model/collections.ts'
import type { Survey } from './survey.ts'

/** The hashes, by `hashText`, of the names in a file that may be private to another. */
export const mentionedNames = ({ normal }: Survey): number[] => unique(normal.names)
