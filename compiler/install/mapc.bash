# Completion of mapc for bash. The test manual/options keeps it in step with --help.
# shellcheck shell=bash

_mapc_options() {
    local load='--map --config --preset --rules --npc-rules --with --without --lang --no-art --fail-on --jobs'
    local trip='--format --last --block --avoid-push --leave-map'
    local sim='--bot --runs --seed --run --warm-up --explore --play --witness --at --speed'
    case $1 in
    build) echo "$load --output --emit --watch --depfile --depfile-target --baseline --sym" ;;
    check) echo "$load --format --all --any-npc --baseline --write-baseline --budget" ;;
    show) echo "$load --view --plain --any-npc" ;;
    dump) echo "$load" ;;
    walk) echo "$load --npcs" ;;
    route) echo "$load $trip" ;;
    sim) echo "$load $trip $sim" ;;
    esac
}

# _mapc_values COMMAND OPTION: fails if a file may follow the option.
_mapc_values() {
    case $2 in
    --emit) echo pack headers graphs ascii png atlas html report ;;
    --format) if [[ $1 == check ]]; then echo text json sarif; else echo text json; fi ;;
    --view) echo layers player npcs pins ;;
    --bot) echo polite naive ;;
    --explore) echo map world ;;
    --preset) echo tuxemon ;;
    --rules) echo layers ff4 gen1 ;;
    --npc-rules) echo plain gen1-en gen1-jp gen1-yellow ;;
    --with | --without) echo surf cut ;;
    --lang) echo en jp ;;
    --fail-on) echo error warning never ;;
    --map | --jobs | -j | --budget | --last | --block) ;;
    --runs | --seed | --run | --warm-up | --at | --speed) ;;
    *) return 1 ;;
    esac
}

_mapc() {
    local command=${COMP_WORDS[1]} word=$2 option=$3 words head=
    # bash splits --option=value into three words.
    [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        words='build check show dump walk route sim init'
        [[ $word != -* ]] || words='--help --version'
    elif words=$(_mapc_values "$command" "$option"); then
        [[ $word != *,* ]] || head=${word%,*},
    elif [[ $word == -* ]]; then
        words="$(_mapc_options "$command") --help"
    else
        compopt -o default 2>/dev/null
    fi
    read -rd '' -a COMPREPLY < <(compgen -P "$head" -W "$words" -- "${word#"$head"}")
    return 0
}

complete -F _mapc mapc
