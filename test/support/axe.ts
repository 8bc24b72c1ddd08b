import axe from 'axe-core'

/** What axe holds against the page as it stands, once nothing on it is loading. */
export async function seriousFaultsOn(page) {
  await page.locator('.stale').waitFor({ state: 'detached' })
  await page.evaluate(axe.source)
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }))
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`))
}
