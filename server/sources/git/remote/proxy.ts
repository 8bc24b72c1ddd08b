import { Agent, EnvHttpProxyAgent, type Dispatcher } from 'undici'
import { AppError } from '../../../../core/model/errors.ts'
import { limit } from '../../../system/limits.ts'

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/
/**
 * Node gives up on each of a host's addresses but the last after 250 ms, where git would keep waiting.
 * This is enough for a slow link that also loses a packet, and is what a dead IPv6 route costs.
 */
const EACH_ADDRESS = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 3000 }

/** Connections to a URL's host, through the proxy that the environment names for it. */
export function dispatcherFor(url: URL): Dispatcher {
  // Our own idle limit takes the place of the library's timeouts.
  const timeout = limit('idleMs')
  const options = { ...EACH_ADDRESS, connectTimeout: timeout, headersTimeout: 0, bodyTimeout: 0 }
  const proxy = proxyFor(url)
  if (!proxy) return new Agent(options)
  // This agent applies NO_PROXY. Plain HTTP is not tunnelled, because most proxies tunnel to port 443 only.
  return new EnvHttpProxyAgent({
    ...options,
    httpProxy: proxy,
    httpsProxy: proxy,
    proxyTunnel: false,
    proxyTls: { ...EACH_ADDRESS, timeout },
  })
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
