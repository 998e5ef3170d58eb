# Passes the event named $1 to `univocal agent-hook`. It always exits 0, as 2 would hold the agent.
name=$1
event=$(cat)

# Claude Code would run both this and the same hook in its settings, which may have flags.
is_in_settings() {
  [ -n "$CLAUDE_PROJECT_DIR" ] || return 1
  grep -sohE '"[A-Z][A-Za-z]+" *:|"command" *: *"([^"\\]|\\.)*univocal[\\"]* +agent-hook' \
    "$CLAUDE_PROJECT_DIR/.claude/settings.json" \
    "$CLAUDE_PROJECT_DIR/.claude/settings.local.json" \
    "${CLAUDE_CONFIG_DIR:-$HOME/.claude}/settings.json" |
    grep -A 1 "^\"$name\"" | grep -q agent-hook
}

# Without a session or a place for the note, only a prompt repeats the message.
is_news() {
  session=$(printf %s "$event" | sed -n 's/.*"session_id": *"\([^"]*\)".*/\1/p')
  notes=$CLAUDE_PLUGIN_DATA/told
  if [ -n "$session" ] && [ -n "$CLAUDE_PLUGIN_DATA" ] && touch "$notes" 2> /dev/null; then
    ! grep -qxF -e "$session" "$notes" && printf '%s\n' "$session" >> "$notes"
  else
    [ "$name" = UserPromptSubmit ]
  fi
}

if ! command -v univocal > /dev/null; then
  cause="the univocal command is not on PATH"
elif is_in_settings; then
  exit 0
elif reply=$(printf %s "$event" | univocal agent-hook); then
  printf %s "$reply"
  exit 0
else
  cause="'univocal agent-hook' failed with exit code $?, so that install is broken or too old"
fi

is_news || exit 0
text="univocal: NOT CHECKED: $cause. Until that is mended, the plugin checks nothing and stays silent."
text="$text univocal is not on PyPI. The user can install it with"
text="$text 'pip install git+https://github.com/OWNER/univocal', from where the plugin came."
context=", \"hookSpecificOutput\": {\"hookEventName\": \"$name\", \"additionalContext\": \"$text\"}"
# Context at a stop would make the agent go on.
[ "$name" = Stop ] && context=
printf '{"systemMessage": "%s"%s}\n' "$text" "$context"
