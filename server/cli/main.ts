#!/usr/bin/env node
import { CommanderError } from 'commander'
import { problemOf, systemCodeOf } from '../../core/model/errors.ts'
import { COULD_NOT_RUN, tell, unwritable } from './console.ts'
import { createProgram } from './program.ts'

// A reader such as `head` may close the pipe once it has seen enough.
process.stdout.on('error', (error) => {
  if (systemCodeOf(error) !== 'EPIPE') fail(unwritable(error))
})
// With nowhere to say so, the exit code must at least stay true. Node's own would be that of a trigger.
process.stderr.on('error', () => undefined)

createProgram().parseAsync().catch(fail)

function fail(error: unknown): void {
  // Commander has printed its own message by now.
  if (!(error instanceof CommanderError)) tell('error', problemOf(error))
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_RUN
}
