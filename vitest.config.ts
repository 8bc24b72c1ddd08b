import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    setupFiles: ['test/support/setup.ts'],
    // By default one core is left idle, which on two cores doubles the time.
    maxWorkers: '100%',
    // Generous, because nothing here tests speed and a shared machine can be slow.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
    projects: [
      { extends: true, test: { name: 'app', include: ['test/**/*.test.ts'], exclude: ['test/core/**'] } },
      // These change no global state, so they share processes, and with them the modules and the parsers.
      { extends: true, test: { name: 'core', include: ['test/core/**/*.test.ts'], isolate: false } },
    ],
  },
})
