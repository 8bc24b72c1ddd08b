/** The address holds the view, so reload, Back and bookmarks just work. */
import { SvelteURL } from 'svelte/reactivity'
import { isBrowserShortcut } from '../shortcuts.ts'

export const address = new SvelteURL(location.href)

export type Changes = Record<string, string | number | null>

addEventListener('popstate', () => {
  address.href = location.href
})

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

/** A parameter whose value is one of the keys of `options`. */
export const choice = <Value extends string>(
  name: string,
  options: Record<Value, string>,
  fallback: NoInfer<Value>,
): Value => (Object.keys(options) as Value[]).find((value) => value === param(name)) ?? fallback

/** Follows plain clicks on links within the dashboard, without loading the page again. */
export function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null
  if (event.defaultPrevented || event.shiftKey || isBrowserShortcut(event)) return
  if (!link || !leadsToPage(link)) return
  event.preventDefault()
  navigate(link.href)
}

const leadsToPage = (link: HTMLAnchorElement): boolean =>
  link.origin === location.origin &&
  !link.hasAttribute('download') &&
  !link.getAttribute('href')?.startsWith('#')
