# shellcheck shell=bash
# Completion for bash, and for zsh after bashcompinit. It reads the program's own help, and leaves
# all that it does not know to the shell's completion of files.
_gamespect() {
  local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]} word=${COMP_WORDS[COMP_CWORD]} choices
  if [[ $COMP_CWORD == 1 || $command == help ]]; then
    choices=$("$program" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
  elif [[ " ${COMP_WORDS[*]:0:$COMP_CWORD} " == *" -- "* ]]; then
    return
  elif [[ $word == -* ]]; then
    choices=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  .... *\(--[a-z-]*\) .*/\1/p')
  elif [[ $COMP_CWORD == 2 && $command == export ]]; then
    choices="hits rounds sessions"
  elif [[ $COMP_CWORD == 2 && ($command == key || $command == token) ]]; then
    choices="add list revoke"
  elif [[ $COMP_CWORD == 2 && $command == goal ]]; then
    choices="list add change undo pause suggest resume pin unpin reset remove"
  elif [[ $COMP_CWORD == 2 && $command == cohort ]]; then
    choices="start stop compare list"
  fi
  # shellcheck disable=SC2207 # zsh has no mapfile, and no choice holds a space.
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _gamespect gamespect
