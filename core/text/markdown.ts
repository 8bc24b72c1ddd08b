/** Text from a repository stays text in Markdown. */
import { printable, printableLines } from '../model/printable.ts'

const oneLine = (text: string): string => printable(text.replace(/[\t\r\n]+/g, ' '))

const fenceFor = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least))

export const escapeMarkdown = (text: string): string =>
  oneLine(text).replace(/[\\`*_[\]<>|~#&@!$]|(?<=www)\.|:(?=\/\/)/g, '\\$&')

export function inlineCode(text: string): string {
  const fence = fenceFor(text, 1)
  const padding = fence.length > 1 ? ' ' : ''
  return fence + padding + oneLine(text) + padding + fence
}

export function codeBlock(code: string, language: string): string {
  const fence = fenceFor(code, 3)
  return `${fence}${language}\n${printableLines(code)}\n${fence}`
}
