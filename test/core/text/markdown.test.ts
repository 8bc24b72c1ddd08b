import { expect, test } from 'vitest'
import { codeBlock, escapeMarkdown, inlineCode } from '../../../core/text/markdown.ts'

test('text from a repository stays text in Markdown', () => {
  expect(escapeMarkdown('<img> a|b\n# [x](y) __init__ @team')).toBe(
    String.raw`\<img\> a\|b \# \[x\](y) \_\_init\_\_ \@team`,
  )
  expect(inlineCode('a `b`')).toBe('`` a `b` ``')
  expect(codeBlock('```\nx', 'python')).toBe('````python\n```\nx\n````')
})
