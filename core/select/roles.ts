import type { Place, Role } from '../model/files.ts'

/** What a file is for, by the conventions of its ecosystem. */
export const roleOf = ({ isTest }: Omit<Place, 'role'>): Role => (isTest ? 'test' : 'product')
