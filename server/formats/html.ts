import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import type { Report } from '../app/comparison.ts'
import { builtPath } from '../system/build.ts'

/** One file that opens offline: the dashboard's own components, with the data inside. */
export function toHtml(report: Report): string {
  const built = (name: string): string => readFileSync(builtPath('report', name), 'utf8')
  const script = built('report.js').replace(/<(?=\/script|!--)/gi, '\\x3c')
  const scriptHash = createHash('sha256').update(script).digest('base64')
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-${scriptHash}'; style-src 'unsafe-inline'; img-src data: blob:">
<title>Slopeline report</title>
<link rel="icon" href="data:,">
<style>${built('report.css')}</style>
</head>
<body>
<noscript>This report draws its charts with JavaScript. It loads nothing from the network.</noscript>
<script type="application/json" id="report">${JSON.stringify(report).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`
}
