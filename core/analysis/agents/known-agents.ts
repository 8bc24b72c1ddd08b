/** The marks that are recognised. Any change to what they match needs a new MARKS_VERSION, which a test enforces. */

/** Stored with each scan, so that one that was read by an older list can say so. */
export const MARKS_VERSION = 2

export interface Agent {
  name: string
  /** Whole addresses in lower case, since names vary and people share them. */
  addresses: string[]
  /** Its maker's addresses, which other tools also credit when they run that maker's model. */
  modelAddresses?: string[]
  authorName?: RegExp
  subject?: RegExp
  /** Matches from the start of a line of the message, after its indent. */
  line?: RegExp
  /** The name of a merged branch. */
  branch?: RegExp
  /** What `Assisted-by:` calls it, in lower case. Without this, its name. */
  creditedAs?: string[]
  /** The same for its maker's model, which stands for it only when no tool is named. */
  model?: string
}

const onGitHub = (...accounts: string[]): string[] =>
  accounts.map((account) => `${account}@users.noreply.github.com`)

/** Perhaps after an emoji, and perhaps as a Markdown link. */
const generatedWith = (tool: string): string => `\\W{0,8}generated with \\[?${tool}\\b`

export const startingWith = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})`, 'i')

// Not here: copilot@github.com, which an editor has added to work done without Copilot,
// and 175728472+Copilot, which stands on accepted review suggestions.
export const KNOWN_AGENTS: Agent[] = [
  {
    name: 'Claude Code',
    addresses: onGitHub('41898282+claude[bot]', '209825114+claude[bot]', '242468646+claude'),
    modelAddresses: ['noreply@anthropic.com'],
    line: startingWith(generatedWith('claude code'), 'claude-session:'),
    creditedAs: ['claude code', 'claudecode'],
    model: 'claude|haiku|opus|sonnet',
  },
  {
    name: 'Codex',
    addresses: ['codex@openai.com', ...onGitHub('242516109+codex')],
    modelAddresses: ['noreply@openai.com'],
    branch: /^codex\//,
  },
  {
    name: 'Copilot',
    addresses: onGitHub('198982749+copilot', '223556219+copilot'),
    authorName: /^copilot-swe-agent\[bot\]$/i,
    line: startingWith('agent-logs-url:'),
  },
  {
    name: 'Cursor',
    addresses: ['cursoragent@cursor.com'],
    line: startingWith('made-with:\\s*cursor\\b'),
    branch: /^cursor\//,
  },
  {
    name: 'Aider',
    addresses: ['aider@aider.chat', 'noreply@aider.chat', 'noreply@aider.dev'],
    authorName: /\(aider\)$/,
    subject: /^aider: /,
  },
  { name: 'Devin', addresses: onGitHub('158243242+devin-ai-integration[bot]') },
  { name: 'Jules', addresses: onGitHub('161369871+google-labs-jules[bot]') },
  {
    name: 'Gemini',
    addresses: [],
    modelAddresses: ['gemini@google.com'],
    creditedAs: ['gemini cli', 'gemini code assist'],
    model: 'gemini',
  },
  { name: 'Amp', addresses: ['amp@ampcode.com'], line: startingWith('amp-thread-id:') },
  { name: 'OpenHands', addresses: ['openhands@all-hands.dev'] },
  { name: 'Factory', addresses: onGitHub('138933559+factory-droid[bot]'), creditedAs: ['factory', 'droid'] },
  { name: 'Crush', addresses: ['crush@charm.land'], line: startingWith(generatedWith('crush')) },
  { name: 'opencode', addresses: ['noreply@opencode.ai'], line: startingWith(generatedWith('opencode')) },
  { name: 'Qwen Code', addresses: ['qwen-coder@alibabacloud.com'] },
  { name: 'Warp', addresses: ['agent@warp.dev', 'oz-agent@warp.dev'] },
  { name: 'Replit', addresses: [], line: startingWith('replit-commit-author:\\s*agent\\b') },
]

export const OTHER_AGENT = 'Other agent'

/** The words by which `Assisted-by:` and `Generated-By:` are read. These trailers also credit people and scripts. */
export const CREDIT_WORDS = {
  /** Coding agents that leave no mark of their own. */
  otherTools:
    'amazon q|antigravity|augment|chatgpt|cline|goose|junie|kilo|kiro|roo|tabnine|trae|windsurf|zed',
  otherModels: 'codestral|deepseek|devstral|gemma|glm|gpt|grok|kimi|llama|minimax|mistral|o[134]|qwen',
  /** May stand before a tool's or a model's name. */
  makers:
    'alibaba|anthropic|aws|charm|github|google|jetbrains|meta|microsoft|moonshot|openai|sourcegraph|xai',
  /** People and scripts bear these names too. They count only alone, or before a version, a model or a product word. */
  ambiguous:
    'amp|augment|claude|cline|crush|cursor|devin|droid|factory|gemini|gemma|goose|haiku|jules|junie|kilo|kimi|kiro|llama|mistral|opus|roo|sonnet|trae|warp|zed',
  productWords:
    'agent|ai|auto|claude|cli|code|coder|desktop|droid|flash|gemini|haiku|ide|large|opus|pro|sonnet',
  /** Says that it was an agent, but not which. "AI" is in capitals because Ai is a name. */
  unnamed: /\bAI\b|\b(?:LLM|llm)s?\b|\b(?:[Aa]|[Ll]anguage) [Mm]odel\b|\b[Cc]oding [Aa](?:gent|ssistant)\b/,
}

/** How git and the hosts name the merged branch in a merge's message. */
export const MERGE_MESSAGES = [
  // GitHub puts the owner first.
  /^Merge pull request #\d+ from [^/\s]+\/(\S+)/,
  // git and GitLab. Some editors merge by a ref's full name.
  /^Merge branch '(?:refs\/heads\/)?([^']+)'/,
  /^Merge remote-tracking branch '(?:refs\/remotes\/)?[^/']+\/([^']+)'/,
  // Gitea, Azure DevOps and Bitbucket Data Center.
  /^Merge pull request (?:'.*' \(#\d+\)|\d+|#\d+ in \S+) from (?:\S+:)?(\S+) (?:in)?to /,
  /^Pull request #\d+: .*\n\nMerge in \S+ from (\S+) to /,
  // Bitbucket Cloud.
  /^Merged in (\S+) \(pull request #\d+\)/,
]
