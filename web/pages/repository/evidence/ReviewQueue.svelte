<script lang="ts">
  import { unique } from '../../../../core/model/collections.ts'
  import { massOf } from '../../../../core/model/counts.ts'
  import { formatCount, formatRatio, plural } from '../../../../core/model/format.ts'
  import { describeChurn } from '../../../../core/text/priorities.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import Loaded from '../../../components/Loaded.svelte'
  import Prose from '../../../components/Prose.svelte'
  import { formatComplexity, MASS_MEANING } from '../../../format.ts'
  import { answer, api } from '../../../state/api.ts'
  import { Resource } from '../../../state/resource.svelte.ts'
  import { about } from '../scan-request.ts'
  import { reviewedHref } from '../source/excerpts.ts'
  import TestAlertsToggle from '../TestAlertsToggle.svelte'
  import FunctionChart from './FunctionChart.svelte'
  import ShortList from './ShortList.svelte'

  const { page, index }: { page: ScanView; index: number } = $props()

  const PATHS_NAMED = 2

  const queue = new Resource(() =>
    answer(api.scans[':id'].queue.$get(about(page, { sample: String(index) }))),
  )
  const hrefOf = (spans: { path: string; startLine: number; endLine: number }[]): string =>
    reviewedHref(spans.map((span) => ({ index, ...span })))

  function pathsOf(copies: { path: string }[]): string {
    const paths = unique(copies.map(({ path }) => path))
    return paths.slice(0, PATHS_NAMED).join(', ') + (paths.length > PATHS_NAMED ? ' and others' : '')
  }
</script>

<Loaded resource={queue}>
  {#snippet children({ erosion, functions, clones, advice })}
    <div class="thirds">
      <section aria-label="Functions by mass">
        <h3 title={MASS_MEANING}>Functions, by mass <span class="muted small">CC × √lines</span></h3>
        <ShortList items={functions} empty="There are no functions here.">
          {#snippet row(entry)}
            <div class="entry">
              <div class="breakable">
                <a class="link" href={hrefOf([entry])}>{entry.name}</a>
                <p class="muted small">{entry.path}</p>
                <p class="muted small row">
                  {formatComplexity(entry)}, {plural(entry.size, 'line')}
                  <FunctionChart history={entry.history} sampleCount={page.trajectory.samples.length} />
                </p>
                {#if entry.churn}<p class="muted small">{describeChurn(entry.churn)}</p>{/if}
                {#if entry.erosionIfSimplified !== null}
                  <p class="small">
                    At CC 10, {'review' in page.grades && page.trajectory.ruler === 'paper'
                      ? 'the review ruler’s '
                      : ''}erosion would go from {formatRatio(erosion, 3)} to {formatRatio(
                      entry.erosionIfSimplified,
                      3,
                    )}.
                  </p>
                {/if}
              </div>
              <span class="number">{formatCount(massOf(entry))}</span>
            </div>
          {/snippet}
        </ShortList>
      </section>
      <section aria-label="Clone groups by lines">
        <h3>Clone groups, by lines</h3>
        <ShortList items={clones} empty="No code is repeated here.">
          {#snippet row({ acrossFiles, lines, count, copies })}
            <div class="entry">
              <div class="breakable">
                <a class="link" href={hrefOf(copies)}>{count} copies of {plural(lines, 'line')}</a>
                {#if acrossFiles}<span class="tag muted">across files</span>{/if}
                <p class="muted small">{pathsOf(copies)}</p>
              </div>
              <span class="number">{formatCount(count * lines)}</span>
            </div>
          {/snippet}
        </ShortList>
      </section>
      <section aria-label="Advice by rule">
        <h3>Advice, by rule</h3>
        <ShortList items={advice} empty="No rule has advice for this code.">
          {#snippet row({ rule, count, hits, description })}
            <div class="entry">
              <div class="breakable">
                <a class="link" href={hrefOf(hits)}>{rule}</a>
                <p class="muted small">
                  <Prose text="{description?.why ?? ''} {description?.better ?? ''}" />
                </p>
                <details class="small">
                  <summary class="muted">Places</summary>
                  {#each hits as hit (hit)}
                    <p>
                      <a class="link" href={hrefOf([hit])}>{hit.path}:{hit.startLine}</a>
                    </p>
                  {/each}
                  {#if count > hits.length}
                    <p class="muted">
                      For the rest, run <code>slopeline inspect --ruler review --list findings</code>.
                    </p>
                  {/if}
                </details>
              </div>
              <span class="number">{formatCount(count)}</span>
            </div>
          {/snippet}
        </ShortList>
      </section>
    </div>
    <div>
      <TestAlertsToggle filters={page.filters} label="List tests, tooling, examples and migrations too" />
    </div>
  {/snippet}
</Loaded>
