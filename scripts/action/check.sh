#!/usr/bin/env bash
# The action's check. It leaves its reports in $RUNNER_TEMP/slopeline, and fails only when it could not run.
set -euo pipefail

reports=$RUNNER_TEMP/slopeline
in_checkout() { git -C "$CHECKED_PATH" "$@"; }

# actions/checkout takes one commit by default, and a check needs the merge base.
if [[ $(in_checkout rev-parse --is-shallow-repository) == true ]]; then
  in_checkout fetch --quiet --no-tags --unshallow origin '+refs/heads/*:refs/remotes/origin/*' "$(in_checkout rev-parse HEAD)"
fi

base=${BASE:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}}
# A new branch was pushed onto nothing, and a forced push onto a commit that is gone.
if [[ -z $base && -n $PUSHED_ONTO ]] && in_checkout cat-file -e "$PUSHED_ONTO^{commit}" 2>/dev/null; then
  base=$PUSHED_ONTO
fi

# Exit 1 is a finding, which a later step turns into a failure.
status=0
check() {
  node "$GITHUB_ACTION_PATH/dist/server/slopeline.js" check "$CHECKED_PATH" --db "$reports/db/slopeline.db" \
    ${base:+--base "$base"} ${FAIL_ON:+--fail-on "$FAIL_ON"} "$@" || status=$?
  ((status <= 1))
}
check --format markdown --output "$reports/report.md"
check --format sarif --output "$reports/report.sarif"

cat "$reports/report.md" >> "$GITHUB_STEP_SUMMARY"
echo "passed=$( ((status == 0)) && echo true || echo false)" >> "$GITHUB_OUTPUT"
