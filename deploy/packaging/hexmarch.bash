# Completion for hexmarch. Verbs and options come from --help.
_hexmarch() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} verb=${COMP_WORDS[1]} choices=
    if ((COMP_CWORD == 1)); then
        choices="--help --version $("$1" --help | awk '/^  [a-z]/ { print $1 }')"
    elif [[ $word == -* ]]; then
        choices=$("$1" "$verb" --help 2>/dev/null | awk '/^  -/ { print $1 }')
    elif [[ $before == --format ]]; then
        choices="lines csv json summary"
    elif ((COMP_CWORD == 2)); then
        case $verb in
        wml) choices="check dump fmt" ;;
        replay) choices="list export import trace" ;;
        addon) choices=$("$1" addon --help | grep -oP '(hexmarch addon|\|) \K[a-z-]+') ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _hexmarch hexmarch
