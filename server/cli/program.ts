import { Command, Option } from 'commander'
import { FAIL_KINDS } from '../../core/analysis/check/triggers.ts'
import manifest from '../../package.json' with { type: 'json' }
import { INSPECT_LIST_NAMES, SCAN_LIST_NAMES, STUDY_LIST_NAMES } from '../formats/list-names.ts'
import type { CheckFlags } from './check.ts'
import type { CompareFlags } from './compare.ts'
import type { DigestFlags } from './digest.ts'
import type { HookFlags } from './hook.ts'
import type { InspectFlags } from './inspect.ts'
import {
  commaSeparated,
  languageOption,
  rulerOption,
  thresholdOption,
  withCommitOptions,
  withDbOption,
  withFileOptions,
  withFilterOptions,
  withOutputOptions,
  type SharedFlags,
} from './options.ts'
import type { RulesFlags } from './rules.ts'
import type { ScanFlags } from './scan.ts'
import type { ServeFlags } from './serve.ts'
import type { SkillFlags } from './skill.ts'
import type { ListFlags } from './stored.ts'

const SOURCE = 'a local path, an http(s) or ssh URL, or owner/name on GitHub'
const LIST_FORMATS = ['table', 'csv', 'json']

const EXAMPLES = `
Examples:
  slopeline                                   open the dashboard
  slopeline .                                 scan this repository, and show it
  slopeline scan pallets/flask --since 3y     the verdict in the terminal
  slopeline scan --from repos.txt --format csv -o samples.csv
  slopeline inspect . --list functions        every function at HEAD
  slopeline check --worktree                  what your branch and your edits did
  slopeline digest --format markdown          the last week, in all stored repositories
  slopeline compare --from study.csv          groups of repositories, with statistics
  slopeline skill . -o SKILL.md               instructions for coding agents

Run "slopeline COMMAND --help" for a command's options.
Data goes to stdout; progress and warnings go to stderr.
Exit 0 is done; 1 is a --fail-on trigger fired; 2 is could not run.`

/** Each command's code is loaded when it runs, so that none pays for another's imports. */
export function createProgram(): Command {
  const program = new Command('slopeline')
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError('  Run it with --help to see the options.')
    .addHelpText('after', EXAMPLES)
    .exitOverride()
  for (const add of [
    addServe,
    addScan,
    addInspect,
    addCheck,
    addDigest,
    addCompare,
    addHook,
    addMcp,
    addSkill,
    addRules,
    addList,
    addForget,
  ])
    add(program)
  return program
}

function addServe(program: Command): void {
  const command = program
    .command('serve', { isDefault: true })
    .description('serve the dashboard on 127.0.0.1 and open it (the default command)')
    .argument('[source...]', `repositories to scan at once: ${SOURCE}`)
    .option('--port <n>', 'the port; 0 picks a free one', '4747')
    .option('--no-open', 'do not open a browser')
    .action(async (sources: string[], flags: ServeFlags) =>
      (await import('./serve.ts')).serve(sources, flags),
    )
  withDbOption(withCommitOptions(withFileOptions(command)))
}

function addScan(program: Command): void {
  const command = program
    .command('scan')
    .description("score samples of each repository's history, and print the trajectory")
    .argument('[source...]', SOURCE)
    .addOption(
      new Option('--list <name>', 'what to print (default: samples, under a summary in a table)').choices(
        SCAN_LIST_NAMES,
      ),
    )
    .addOption(rulerOption('auto for the summary, HTML and Markdown, else paper'))
    .option('--find-commits', 'find the commit behind every alert, and not only behind the priorities')
    .option('--from <file>', 'also scan the repositories in this text or CSV file; - is stdin')
    .option('--jobs <n>', 'how many repositories to scan at a time', '2')
    .action(async (sources: string[], flags: ScanFlags) => (await import('./scan.ts')).scan(sources, flags))
  withFilterOptions(withCommitOptions(withFileOptions(command))).option(
    '--test-alerts',
    'also alert on functions and copies in tests, tooling, examples and migrations',
  )
  withDbOption(withOutputOptions(command, [...LIST_FORMATS, 'html', 'markdown']))
}

function addInspect(program: Command): void {
  const command = program
    .command('inspect')
    .description('list the files, functions, findings or clones of one commit')
    .argument('<source>', `${SOURCE}; or a plain folder`)
    .addOption(new Option('--list <name>', 'what to print').choices(INSPECT_LIST_NAMES).default('files'))
    .addOption(rulerOption('paper'))
    .action(async (source: string, flags: InspectFlags) =>
      (await import('./inspect.ts')).inspect(source, flags),
    )
  withDbOption(withOutputOptions(withFilterOptions(withFileOptions(command)), LIST_FORMATS))
}

function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('report what a branch or the uncommitted edits did to the scores, and nothing else')
    .argument('[path]', 'a local repository, or a folder in one', '.')
    .option('--base <ref>', 'the branch that the change will be merged into (default: the default branch)')
    .addOption(
      new Option('--worktree', 'take the uncommitted files too, except ignored ones').conflicts('ref'),
    )
    .option(
      '--fail-on <kinds>',
      `exit 1 when one is new: ${FAIL_KINDS.join(', ')}; or recommended, or any`,
      commaSeparated,
    )
    .addOption(thresholdOption())
    .option('--test-alerts', 'also report triggers and advice in tests, tooling, examples and migrations')
    .action(async (path: string, flags: CheckFlags) => (await import('./check.ts')).check(path, flags))
  withFilterOptions(withFileOptions(command))
  withDbOption(withOutputOptions(command, ['table', 'json', 'markdown', 'sarif']))
}

function addHook(program: Command): void {
  const command = program
    .command('hook')
    .description("as a coding agent's hook after an edit: tell it each new finding once")
    .option('--base <ref>', 'the branch that the change will be merged into (default: the default branch)')
    .option('--test-alerts', 'also report triggers and advice in tests, tooling, examples and migrations')
    .action(async (flags: HookFlags) => (await import('./hook.ts')).hook(flags))
  withDbOption(command)
}

function addMcp(program: Command): void {
  const command = program
    .command('mcp')
    .description('serve check, priorities, find_similar and explain to a coding agent, over stdio')
    .action(async (flags: SharedFlags) => (await import('./mcp.ts')).mcp(flags))
  withDbOption(command)
}

function addDigest(program: Command): void {
  const command = program
    .command('digest')
    .description('report what is new, worse and fixed in each repository, the worst first')
    .argument('[source...]', `${SOURCE} (default: all that are stored)`)
    .option('--since <when>', 'a date, a length before now (1w, 30d), or a tag, branch or commit', '1w')
    .option('--from <file>', 'also take the repositories in this text or CSV file; - is stdin')
    .addOption(rulerOption('auto, but paper for JSON'))
    .addOption(thresholdOption())
    .option('--test-alerts', 'also report on tests, tooling, examples and migrations')
    .action(async (sources: string[], flags: DigestFlags) =>
      (await import('./digest.ts')).digest(sources, flags),
    )
  withDbOption(withOutputOptions(withFilterOptions(withFileOptions(command)), ['table', 'markdown', 'json']))
}

function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('set repositories and groups of them side by side, with statistics')
    .argument('[source...]', SOURCE)
    .option(
      '--from <file>',
      'a list, whose columns can give each source a group, a ref and other settings; - is stdin',
    )
    .addOption(
      new Option('--list <name>', 'what to print (default: all three, or repos as CSV)').choices(
        STUDY_LIST_NAMES,
      ),
    )
    .addOption(rulerOption('paper for CSV and JSON, else auto'))
    .option('--jobs <n>', 'how many repositories to scan at a time', '2')
    .action(async (sources: string[], flags: CompareFlags) =>
      (await import('./compare.ts')).compare(sources, flags),
    )
  withFilterOptions(withCommitOptions(withFileOptions(command)))
  withDbOption(withOutputOptions(command, [...LIST_FORMATS, 'markdown', 'latex']))
}

function addSkill(program: Command): void {
  const command = program
    .command('skill')
    .description('write a SKILL.md for coding agents from what recurs in some repositories')
    .argument('[source...]', SOURCE)
    .option('--github-user <name>', "also take this user's four most recently pushed public repositories")
    .option('--test-alerts', 'also draw on tests, tooling, examples and migrations')
    .option('-o, --output <file>', 'write to this file instead of stdout')
    .action(async (sources: string[], flags: SkillFlags) =>
      (await import('./skill.ts')).skill(sources, flags),
    )
  withDbOption(withFilterOptions(withFileOptions(command)))
}

function addRules(program: Command): void {
  const command = program
    .command('rules')
    .description('list the verbosity rules, or explain one')
    .argument('[rule]', 'a rule to show with its examples')
    .addOption(languageOption())
    .action(async (rule: string | undefined, flags: RulesFlags) =>
      (await import('./rules.ts')).rules(rule, flags),
    )
  withOutputOptions(command, LIST_FORMATS)
}

function addList(program: Command): void {
  const command = program
    .command('list')
    .description('list the repositories that the database holds')
    .action(async (flags: ListFlags) => (await import('./stored.ts')).list(flags))
  withDbOption(withOutputOptions(command, LIST_FORMATS))
}

function addForget(program: Command): void {
  const command = program
    .command('forget')
    .description("delete a repository's scans and stored source from the database")
    .argument('<source>', `${SOURCE}, which need not exist any more`)
    .action(async (source: string, flags: SharedFlags) => (await import('./stored.ts')).forget(source, flags))
  withDbOption(command)
}
