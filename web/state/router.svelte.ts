/** The address holds the view, so reload, Back and bookmarks just work. */
import { SvelteURL } from 'svelte/reactivity'

export const address = new SvelteURL(location.href)

export type Changes = Record<string, string | number | null>

addEventListener('popstate', () => (address.href = location.href))

export function navigate(href: string, { replace = false } = {}): void {
  const isNewPage = new SvelteURL(href, location.href).pathname !== location.pathname
  history[replace ? 'replaceState' : 'pushState'](null, '', href)
  address.href = location.href
  if (isNewPage) scrollTo(0, 0)
}

/** This page's address with some parameters changed. Null removes one. */
export function withParams(changes: Changes, path = address.pathname): string {
  const pairs = Object.entries({ ...Object.fromEntries(address.searchParams), ...changes })
    .filter(([, value]) => value !== null)
    .map(
      ([name, value]) =>
        `${name}=${encodeURIComponent(String(value)).replace(/%2C|%2F/g, decodeURIComponent)}`,
    )
  return pairs.length === 0 ? path : `${path}?${pairs.join('&')}`
}

export const setParams = (changes: Changes, options?: { replace: boolean }): void =>
  navigate(withParams(changes), options)

export const param = (name: string): string | null => address.searchParams.get(name)

/** A parameter that has one of a few values. The first is the default. */
export const choice = <Value extends string>(name: string, values: readonly [Value, ...Value[]]): Value =>
  values.find((value) => value === param(name)) ?? values[0]

/** Follows plain clicks on links within the dashboard, without loading the page again. */
export function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null
  const isPlain = ![
    event.defaultPrevented,
    event.metaKey,
    event.ctrlKey,
    event.shiftKey,
    event.altKey,
  ].includes(true)
  if (
    !isPlain ||
    link?.origin !== location.origin ||
    link.hasAttribute('download') ||
    link.getAttribute('href')?.startsWith('#')
  )
    return
  event.preventDefault()
  navigate(link.href)
}
