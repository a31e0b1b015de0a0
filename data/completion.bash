# shellcheck shell=bash
# Completion for orthoscope and orthoscope-cli. Commands, options and their choices come from --help.

_orthoscope() {
    local program=$1 word=$2 previous=$3 command=() help choices

    # Readline makes three words of --option=value.
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word != = ]] || word=
    [[ $program != *-cli ]] || ((COMP_CWORD == 1)) || command=("${COMP_WORDS[1]}")
    help=$(LC_ALL=C "$program" "${command[@]}" --help 2>/dev/null)

    if [[ $program == *-cli ]] && ((COMP_CWORD == 1)); then
        choices=$(sed -n 's/^  \([a-z][a-z]*\) .*/\1/p' <<<"$help")
    elif [[ $word == -* ]]; then
        choices=$(grep -oE -e '--[a-z-]+' <<<"$help")
    elif [[ $previous == -o || $previous == --output* ]]; then
        compopt -o default 2>/dev/null
    elif [[ $previous == --* && $help =~ "$previous"=([^ ]+) ]]; then
        [[ ${BASH_REMATCH[1]} != *'|'* ]] || choices=${BASH_REMATCH[1]//|/ }
    else
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -o plusdirs -f -X '!*.[dD][xXwW][fFgG]' -- "$word")
        return
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}

complete -F _orthoscope orthoscope orthoscope-cli
