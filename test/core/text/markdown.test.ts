import { expect, test } from 'vitest'
import { codeBlock, escapeMarkdown, inlineCode } from '../../../core/text/markdown.ts'

test('text from a repository stays text in Markdown', () => {
  expect(escapeMarkdown('<img> a|b\n# [x](y) __init__ @team')).toBe(
    String.raw`\<img\> a\|b \# \[x\](y) \_\_init\_\_ \@team`,
  )
  expect(inlineCode('a `b`')).toBe('`` a `b` ``')
  expect(codeBlock('```\nx', 'python')).toBe('````python\n```\nx\n````')
})

test('hidden characters are spelled out in Markdown, and ordinary text is not', () => {
  expect(escapeMarkdown('a\u202eb')).toBe(String.raw`a\\u202eb`)
  expect(inlineCode('a\u200f\u2028b')).toBe('`a\\u200f\\u2028b`')
  expect(codeBlock('\ta\u001b[2J\r\u{e0041}\nb', 'c')).toBe(
    '```c\n\ta\\u001b[2J\\u000d\\udb40\\udc41\nb\n```',
  )
  expect(inlineCode('שלום می\u200cروم 👩\u200d💻 ❤\ufe0f')).not.toContain('\\')
})
