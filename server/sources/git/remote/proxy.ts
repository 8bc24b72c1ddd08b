import { Agent, EnvHttpProxyAgent, type Dispatcher } from 'undici'
import { AppError } from '../../../../core/model/errors.ts'

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/
// Our own idle limit takes the place of these.
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 }

/** Connections to a URL's host, through the proxy that the environment names for it. */
export function dispatcherFor(url: URL): Dispatcher {
  const proxy = proxyFor(url)
  if (!proxy) return new Agent(NO_TIMEOUTS)
  // This agent applies NO_PROXY. Plain HTTP is not tunnelled, because most proxies tunnel to port 443 only.
  return new EnvHttpProxyAgent({ ...NO_TIMEOUTS, httpProxy: proxy, httpsProxy: proxy, proxyTunnel: false })
}

/** The variable that names a proxy for this URL, if one is set. */
export function proxyVariableFor({ protocol, hostname }: URL): string | undefined {
  const name = protocol.replace(':', '_proxy')
  return LOOPBACK.test(hostname) ? undefined : [name, name.toUpperCase()].find((key) => process.env[key])
}

function proxyFor(url: URL): string | undefined {
  const variable = proxyVariableFor(url)
  if (!variable) return undefined
  const value = process.env[variable] ?? ''
  // git takes a bare host and port too.
  const proxy = value.includes('://') ? value : `http://${value}`
  if (/^(https?|socks5):/i.test(proxy) && URL.canParse(proxy)) return proxy
  // The value is not shown: it may hold a password.
  throw new AppError('bad-input', `${variable} is not an http, https or socks5 URL.`, {
    hint: 'Set it to a URL such as http://proxy.example.org:3128, or unset it.',
  })
}
