import { ROLES, type Place, type Role } from '../model/files.ts'
import { fileNameOf, folderNamesIn } from '../model/paths.ts'
import { anyGlob } from './globs.ts'
import { roleOfFolder } from './role-folders.ts'
import { roleOfName, SURELY_A_TEST } from './role-names.ts'
import { inside, ROOT } from './role-places.ts'
import type { RoleGlobs } from './settings.ts'

/** Maven and Gradle ship all that lies here, and its folders are the names of packages. */
const JVM_SOURCE = /(?<=^|\/)src\/main\//
const FLYWAY = /\/db\/migrations?\/|\/[VU]\d[\d_]*__\w+\.java$/

/** What a file is for, by the conventions of its ecosystem. The outermost folder that has a role gives it. */
export function roleOf({ path, language }: Pick<Place, 'path' | 'language'>): Role {
  const name = fileNameOf(path)
  if (SURELY_A_TEST.test(name)) return 'test'
  const shippedFrom = language === 'java' ? path.search(JVM_SOURCE) : -1
  let position = ROOT
  for (const [folder, index] of folderNamesIn(path)) {
    if (index === shippedFrom) return FLYWAY.test(path) ? 'migration' : 'product'
    const role = roleOfFolder(folder, position, language, path.slice(index + folder.length + 1))
    if (role) return role
    position = inside(folder, position)
  }
  return roleOfName(name, position) ?? 'product'
}

/** The role that a repository's globs give a path. Of several, the glob that spells out the most of the path wins. */
export function declaredRoles(globs: RoleGlobs = {}): (path: string) => Role | undefined {
  const spelledOut = (glob: string): number => glob.replace(/[*?/]/g, '').length
  const claims = ROLES.flatMap((role) => (globs[role] ?? []).map((glob) => ({ role, glob })))
    .sort((a, b) => spelledOut(b.glob) - spelledOut(a.glob))
    .map(({ role, glob }) => ({ role, matches: anyGlob([glob]) }))
  return (path) => claims.find(({ matches }) => matches(path))?.role
}
