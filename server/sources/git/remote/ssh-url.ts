/** Finds the https URL of a repository that was named by its ssh or git:// URL. */

const SSH_URL =
  /^(?:git\+ssh|ssh\+git|ssh|git):\/\/(?:[^/]*@)?(?<host>\[[^\]]+\]|[^:/]+)(?::(?<port>\d+)(?=\/))?[:/]\/?(?<path>.*)$/is
const SCP_FORM = /^(?:[\w.-]+@(?<host>[\w.-]+)[:/]|(?<dottedHost>[\w-]+(?:\.[\w-]+)+):)\/?(?<path>.+)$/
/** As in `github.com-work`, an alias for a second account. No real name ends like that. */
const ALIAS_SUFFIX = /(?<=\.(?!xn--)[a-z]+)[-_][^.]*$/
/** As in `ssh.github.com` and `altssh.gitlab.com`, or the alias `work.github.com`. */
const BENEATH_PUBLIC_HOST = /^(?!gist\.).+\.(?=(?:github\.com|gitlab\.com|bitbucket\.org)$)/
const AZURE_HOSTS = ['ssh.dev.azure.com', 'vs-ssh.visualstudio.com']
const BITBUCKET_DATA_CENTER_PORT = '7999'
const BITBUCKET_DATA_CENTER_HOST = /^(?:bitbucket|stash)\.(?!org$)/

/** Undefined for any other text. An ssh user and port mean nothing to the web server, and are dropped. */
export function httpsUrlOfSsh(text: string): string | undefined {
  const parts: Partial<Record<string, string>> = (SSH_URL.exec(text) ?? SCP_FORM.exec(text))?.groups ?? {}
  const { host = parts.dottedHost, port, path = '' } = parts
  if (!host) return undefined
  const realHost = host.toLowerCase().replace(ALIAS_SUFFIX, '').replace(BENEATH_PUBLIC_HOST, '')
  return `https://${webAddressOf(realHost, port, path)}`
}

function webAddressOf(host: string, port: string | undefined, path: string): string {
  if (AZURE_HOSTS.includes(host)) return `dev.azure.com/${path.replace(/^v3\/([^/]+\/[^/]+)\//, '$1/_git/')}`
  const isDataCenter = port === BITBUCKET_DATA_CENTER_PORT || BITBUCKET_DATA_CENTER_HOST.test(host)
  return isDataCenter && path.split('/').length === 2 ? `${host}/scm/${path}` : `${host}/${path}`
}
