import { expect, test } from 'vitest'
import { commitUrl, linesUrl, siteOf } from '../../../core/model/links.ts'
import { codeBlock, escapeMarkdown, inlineCode } from '../../../core/text/markdown.ts'

test('text from a repository stays text in Markdown', () => {
  expect(escapeMarkdown('<img> a|b\n# [x](y) __init__ @team')).toBe(
    String.raw`\<img\> a\|b \# \[x\](y) \_\_init\_\_ \@team`,
  )
  expect(inlineCode('a `b`')).toBe('`` a `b` ``')
  expect(codeBlock('```\nx', 'python')).toBe('````python\n```\nx\n````')
})

test('commits and lines link to GitHub and GitLab, and nowhere else', () => {
  const gitlab = siteOf('https://gitlab.example.org/group/sub/app', 'api/')
  expect(commitUrl(gitlab, 'abc')).toBe('https://gitlab.example.org/group/sub/app/-/commit/abc')
  expect(linesUrl(gitlab, 'abc', '(x)/a #1.py', { startLine: 2, endLine: 5 })).toBe(
    'https://gitlab.example.org/group/sub/app/-/blob/abc/api/%28x%29/a%20%231.py#L2-5',
  )
  expect([siteOf('https://example.org/a/b', ''), siteOf('/home/github.com/a', '')]).toEqual([null, null])
})
