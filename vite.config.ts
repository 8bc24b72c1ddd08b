import { svelte } from '@sveltejs/vite-plugin-svelte'
import { chmodSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { defineConfig, type Plugin } from 'vite'
import manifest from './package.json' with { type: 'json' }

/** Ships the types of the package's exports beside the built server. */
const declarations: Plugin = {
  name: 'declarations',
  applyToEnvironment: ({ name }) => name === 'ssr',
  async generateBundle() {
    const { default: typescript } = await import('typescript')
    for (const name of ['index', 'types']) {
      const { outputText } = typescript.transpileDeclaration(
        readFileSync(`server/library/${name}.ts`, 'utf8'),
        {},
      )
      this.emitFile({
        type: 'asset',
        fileName: `${name}.d.ts`,
        source: outputText.replaceAll(".ts'", ".js'"),
      })
    }
  },
}

/** Its package weighs 87 MB and has a native install script, so we ship only the grammar and its licence. */
const csharpGrammar: Plugin = {
  name: 'csharp-grammar',
  applyToEnvironment: ({ name }) => name === 'ssr',
  generateBundle() {
    for (const name of ['tree-sitter-c_sharp.wasm', 'LICENSE']) {
      const source = readFileSync(createRequire(import.meta.url).resolve(`tree-sitter-c-sharp/${name}`))
      this.emitFile({ type: 'asset', fileName: `c-sharp/${name}`, source })
    }
  },
}

/** A global install links to the command in the checkout, and npm sets its mode only that once. */
const executable: Plugin = {
  name: 'executable',
  applyToEnvironment: ({ name }) => name === 'ssr',
  writeBundle: () => chmodSync(manifest.bin.slopeline, 0o755),
}

export default defineConfig({
  root: 'web',
  plugins: [svelte(), declarations, csharpGrammar, executable],
  builder: {},
  build: {
    // Bundled libraries keep their licences.
    license: { fileName: 'LICENSES.md' },
    // The pages come over loopback, where one large script is quicker than several.
    chunkSizeWarningLimit: 1200,
    rolldownOptions: {
      checks: { bundlerTimings: false },
      // `core/` is pure, so a page that never runs a rule need not carry the rules.
      treeshake: { moduleSideEffects: [{ test: /[\\/]core[\\/]\w+[\\/].*\.ts$/, sideEffects: false }] },
    },
  },
  environments: {
    client: {
      build: { outDir: '../dist/web', emptyOutDir: true, assetsInlineLimit: 0 },
    },
    // One script and one style sheet, which an exported report carries inside it.
    report: {
      consumer: 'client',
      build: {
        outDir: '../dist/report',
        emptyOutDir: true,
        copyPublicDir: false,
        lib: {
          entry: 'report.ts',
          name: 'report',
          formats: ['iife'],
          fileName: () => 'report.js',
          cssFileName: 'report',
        },
      },
    },
    // Node 20 cannot load TypeScript, so the command and the workers run from this build.
    ssr: {
      // Every thread loads these, and finding and linking their modules would slow its start-up.
      resolve: { noExternal: ['zod', '@exodus/bytes', 'lru-cache'] },
      build: {
        outDir: '../dist/server',
        emptyOutDir: true,
        copyPublicDir: false,
        target: 'node20',
        rolldownOptions: {
          input: {
            slopeline: 'server/cli/main.ts',
            index: 'server/library/index.ts',
            'job-worker': 'server/app/job-worker.ts',
            'stored-worker': 'server/http/stored-worker.ts',
            'parse-worker': 'server/jobs/parser/parse-worker.ts',
          },
        },
      },
    },
  },
})
