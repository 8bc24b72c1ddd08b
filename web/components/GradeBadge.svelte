<script lang="ts">
  import type { Grade } from '../../core/rulers/grade.ts'

  const { grade, size = 28 }: { grade: Pick<Grade, 'letter'> | null; size?: number } = $props()
</script>

<span
  role="img"
  aria-label={grade ? `Grade ${grade.letter}` : 'No grade'}
  data-grade={grade?.letter}
  style:font-size="{size * 0.54}px"
>
  {grade?.letter ?? '–'}
</span>

<style>
  span {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 1.85em;
    height: 1.85em;
    border-radius: 24%;
    background: color-mix(in srgb, currentColor 10%, var(--surface));
    box-shadow: inset 0 0 0 1px color-mix(in srgb, currentColor 30%, transparent);
    color: var(--muted);
    font-weight: 700;
  }
  [data-grade='A'],
  [data-grade='B'] {
    color: var(--good);
  }
  [data-grade='C'] {
    color: var(--warn);
  }
  [data-grade='D'],
  [data-grade='F'] {
    color: var(--bad);
  }
</style>
