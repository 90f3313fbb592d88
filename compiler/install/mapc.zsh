#compdef mapc
# Completion of mapc for zsh. The test manual/options keeps it in step with --help.

local -a commands load trip options
commands=(
    'build:compile maps into a pack, graphs and atlases'
    'check:look for soft-locks, traps, pins and bad warps'
    'show:draw maps as diagrams'
    'dump:print maps as JSON'
    'walk:follow presses from standard input'
    'route:find the shortest way between two places'
    'sim:send a bot along a route while NPCs move'
    'init:start a project, or write settings'
)
load=(
    '*--map=[only these maps]:maps: '
    '--config=[read these settings]:file:_files'
    '--preset=[read a known game]:game:(tuxemon)'
    '--rules=[how the player moves]:rules:(layers ff4 gen1)'
    '--npc-rules=[how walkers move]:rules:(plain gen1-en gen1-jp gen1-yellow)'
    '*--with=[abilities of the player]:abilities:_sequence compadd - surf cut'
    '*--without=[abilities that the player never has]:abilities:_sequence compadd - surf cut'
    '--lang=[which FF4 rip to read]:language:(en jp)'
    '--no-art[read Tiled maps without their images]'
    '--fail-on=[what makes the status 1]:level:(error warning never)'
    '(-j --jobs)'{-j+,--jobs=}'[threads]:count: '
    '*:source:_files'
)
trip=(
    '--format=[how to print]:format:(text json)'
    '--last=[where return warps lead at the start]:place: '
    '*--block=[keep off this cell]:place: '
    '--avoid-push[treat push squares as obstacles]'
    '--leave-map[use transitions even within one map]'
)

if ((CURRENT == 2)) || [[ $words[2] == help ]]; then
    if [[ $PREFIX == -* ]]; then
        compadd -- --help --version
    else
        _describe command commands
    fi
    return
fi

case $words[2] in
build) options=($load
    '--baseline=[report only findings that this file lacks]:file:_files'
    '(-o --output)'{-o,--output=}'[the output folder]:folder:_files -/'
    '*--emit=[what to write]:kinds:_sequence compadd - pack headers graphs ascii png atlas html report'
    '--watch[build again on every save]'
    '--depfile=[list every file read]:file:_files'
    '--depfile-target=[the target in the depfile]:target:_files'
    '--sym=[addresses for cartridge headers]:file:_files') ;;
check) options=($load
    '--all[show every finding in full]'
    '--any-npc[show where any walker could be pinned]'
    '--baseline=[report only findings that this file lacks]:file:_files'
    '--budget=[states for one soft-lock search]:states: '
    '--format=[how to print]:format:(text json sarif)'
    '--write-baseline=[record the findings as known]:file:_files') ;;
show) options=($load
    '--view=[what to draw]:view:(layers player npcs pins)'
    '--any-npc[show where any walker could be pinned]'
    '--plain[only the grid of one map]') ;;
dump) options=($load) ;;
walk) options=($load '--npcs[let stationary NPCs block]') ;;
route) options=($load $trip) ;;
sim) options=($load $trip
    '--bot=[who plays]:bot:(polite naive)'
    '--runs=[how many times]:count: '
    '--run=[only this run of the seed]:run: '
    '--warm-up=[let the walkers wander first]:seconds: '
    '--explore=[visit every cell]:scope:(map world)'
    '--play[show one run in the terminal]'
    '--witness[show how each soft-lock comes about]'
    '--at=[only the soft-lock on this cell]:cell: '
    '--speed=[play this many times as fast]:factor: '
    '--seed=[for the moves of NPCs]:seed: ') ;;
init) options=(':folder:_files -/') ;;
esac

shift words
((CURRENT--))
_arguments -S '(- *)'{-h,--help}'[list the options]' $options
