import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { createMcpServer } from '../mcp/server.ts'
import { databasePath } from '../system/paths.ts'
import type { SharedFlags } from './options.ts'

export function mcp(flags: SharedFlags): void {
  const dbPath = databasePath(flags.db)
  serveStdio(() => createMcpServer(dbPath))
}
