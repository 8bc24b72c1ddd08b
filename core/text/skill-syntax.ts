/** Claude Code expands some forms when it loads a skill, inside code fences too. A skill of ours holds none. */
import { printableLines, spelledOut } from '../model/printable.ts'

/** Each matches the one character that makes its form work. */
const EXPANDED_FORMS = [
  // A fence opened with `!` runs its lines.
  /(?<=(?:```|~~~)[ \t]*)!/,
  // Arguments and variables are filled in first, and an empty one could join a `!` to a backtick.
  /\$(?=\d|ARGUMENTS|\{(?:CLAUDE_|user_config\.))/,
  // A word that starts with `@` attaches the file of that name.
  /(?<=^|[\s\P{ASCII}])@(?=\S)/u,
  // This keyword changes how long the model thinks.
  /[uU](?=ltrathink|LTRATHINK|ltraThink)/,
]
const EXPANDED = new RegExp(EXPANDED_FORMS.map(({ source }) => source).join('|'), 'gu')

/** A `!` directly before a backtick runs a command. With a space between them, the code means the same. */
export const withoutSkillSyntax = (text: string): string =>
  printableLines(text).replace(EXPANDED, spelledOut).replaceAll('!`', '! `')
