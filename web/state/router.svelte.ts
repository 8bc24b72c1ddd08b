/** The address holds the view, so reload, Back and bookmarks just work. */
import { SvelteURL } from 'svelte/reactivity'
import { isBrowserShortcut } from '../shortcuts.ts'
import { choiceIn } from './choice.ts'

export const address = new SvelteURL(location.href)

export type Changes = Record<string, string | number | null>

addEventListener('popstate', () => {
  address.href = location.href
})

export function navigate(href: string, { replace = false } = {}): void {
  const isNewPage = new SvelteURL(href, location.href).pathname !== location.pathname
  if (replace) history.replaceState(history.state, '', href)
  else history.pushState(location.href, '', href)
  address.href = location.href
  if (isNewPage) scrollTo(0, 0)
}

/** Closes what a link opened. Going back leaves no second entry for this place, on which Back would do nothing. */
export function leaveFor(href: string): void {
  const target = new SvelteURL(href, location.href).href
  if (location.href === target) return
  if (history.state === target) history.back()
  else navigate(href, { replace: true })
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

export const choice = <Value extends string>(
  name: string,
  options: Record<Value, string>,
  fallback: NoInfer<Value>,
): Value => choiceIn(address.searchParams, name, options, fallback)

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
