/** The server holds private code and asks for no password, so no other web page may reach it. */
import type { MiddlewareHandler } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { secureHeaders } from 'hono/secure-headers'
import { AppError } from '../../core/model/errors.ts'
import { limit, overLimit } from '../system/limits.ts'

// Any port will do, so that a forwarded one works.
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i

const forbidden = (message: string): AppError =>
  new AppError('forbidden', message, { hint: 'Open the dashboard at the address that Slopeline printed.' })

/** A foreign Host header means that someone else's name was pointed at this machine. */
const sameOriginOnly: MiddlewareHandler = async (c, next) => {
  const host = c.req.header('host') ?? new URL(c.req.url).host
  if (!LOOPBACK_HOST.test(host)) throw forbidden('Slopeline answers only to localhost and 127.0.0.1.')
  const origin = c.req.header('origin') ?? `http://${host}`
  const isForeign =
    origin !== `http://${host}` || /^(cross|same)-site$/.test(c.req.header('sec-fetch-site') ?? '')
  const isLink = c.req.method === 'GET' && c.req.header('sec-fetch-mode') === 'navigate'
  if (isForeign && !isLink) throw forbidden('Another site may not use this server.')
  await next()
}

export const guards = (): MiddlewareHandler[] => [
  secureHeaders({
    strictTransportSecurity: false,
    contentSecurityPolicy: {
      defaultSrc: ["'self'"],
      imgSrc: ["'self'", 'blob:', 'data:'],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
    },
  }),
  sameOriginOnly,
  bodyLimit({
    maxSize: limit('requestBytes'),
    onError: () => {
      throw overLimit('requestBytes', 'Send a shorter list')
    },
  }),
]
