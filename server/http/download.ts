import type { Context } from 'hono'

const MEDIA_TYPES = { csv: 'text/csv', json: 'application/json', html: 'text/html', md: 'text/markdown' }

export const download = (c: Context, text: string, name: string, extension: keyof typeof MEDIA_TYPES) =>
  c.body(text, 200, {
    'Content-Type': `${MEDIA_TYPES[extension]}; charset=utf-8`,
    'Content-Disposition': `attachment; filename="${name}.${extension}"`,
  })
