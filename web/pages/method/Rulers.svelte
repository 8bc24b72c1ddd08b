<script lang="ts">
  import { CC_LIMIT } from '../../../core/model/counts.ts'
  import { RULER_LABELS } from '../../format.ts'

  const ROWS = [
    ['For', 'Citing, and the published means', 'Deciding what to do'],
    ['Files', 'All source, tests too', 'Product code: no tests, tooling, examples or migrations'],
    [
      'Verbosity counts',
      'The paper’s rules, and clones within a file',
      'Copies in any file, advice and unused code',
    ],
    ['Verbosity is over', 'All lines', 'Code lines, so comments dilute nothing'],
    [
      'Erosion counts',
      `Functions above CC ${CC_LIMIT}`,
      `Tangled functions: CC and cognitive complexity both above ${CC_LIMIT}`,
    ],
    ['Human and agent means', 'Published, for Python', 'Measured on public projects in the language'],
  ]
</script>

<section id="rulers" class="card padded stack">
  <h2>Two rulers</h2>
  <table aria-label="Two rulers">
    <thead>
      <tr><td></td><th scope="col">{RULER_LABELS.paper}</th><th scope="col">{RULER_LABELS.review}</th></tr>
    </thead>
    <tbody>
      {#each ROWS as [aspect, byPaper, byReview] (aspect)}
        <tr><th scope="row">{aspect}</th><td>{byPaper}</td><td>{byReview}</td></tr>
      {/each}
    </tbody>
  </table>
  <p class="muted small">
    Pages open on the paper’s ruler where nine lines in ten are Python, and else on the review ruler. Alerts
    on code, the review queue, the check, the skill and the index always go by the review ruler.
  </p>
</section>
