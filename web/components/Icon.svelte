<script lang="ts" module>
  const PATHS = {
    logo: 'M4 17l5.5-4.5 4 2.5L20 7',
    sun: 'M16 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0M12 2v2m0 16v2M2 12h2m16 0h2M5 5l1.5 1.5m11 11L19 19M5 19l1.5-1.5m11-11L19 5',
    moon: 'M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5',
    download: 'M12 4v11m-5-5l5 5 5-5M5 20h14',
    rescan: 'M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5',
    trash: 'M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13',
    open: 'M9 6l6 6-6 6',
    down: 'M6 9l6 6 6-6',
    close: 'M6 6l12 12M18 6L6 18',
    settings: 'M4 7h9m4 0h3M4 17h3m4 0h9M17 7a2 2 0 1 1-4 0 2 2 0 0 1 4 0M11 17a2 2 0 1 1-4 0 2 2 0 0 1 4 0',
    warning: 'M12 4L2.5 20h19zM12 10v4.5m0 2.5v.1',
    rising: 'M6 18L18 6M9 6h9v9',
    falling: 'M6 6l12 12M18 9v9H9',
    'no-trend': 'M4 12h16m-5-5l5 5-5 5',
    'too-few': 'M6 12h.1M12 12h.1M18 12h.1',
  }
</script>

<script lang="ts">
  const { name, size = 16 }: { name: keyof typeof PATHS; size?: number } = $props()
</script>

<svg viewBox="0 0 24 24" width={size} height={size} aria-hidden="true"><path d={PATHS[name]} /></svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
