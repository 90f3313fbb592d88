# Completion of mapc for fish. The test manual/options keeps it in step with --help.

# __mapc_in COMMAND...: whether the line's command is one of these.
function __mapc_in
    set -l words (commandline -opc)
    contains -- "$words[2]" $argv
end

# __mapc_list WORD...: completes the last item of a comma list.
function __mapc_list
    set -l head (commandline -ct | string replace -r -- '^--[^=]*=' '' | string replace -r '[^,]*$' '')
    printf '%s\n' "$head"$argv
end

set -l when -c mapc -f -n '__mapc_in "" help'
complete $when -a build -d 'Compile maps into a pack, graphs and atlases'
complete $when -a check -d 'Look for soft-locks, traps, pins and bad warps'
complete $when -a show -d 'Draw maps as diagrams'
complete $when -a dump -d 'Print maps as JSON'
complete $when -a walk -d 'Follow presses from standard input'
complete $when -a route -d 'Find the shortest way between two places'
complete $when -a sim -d 'Send a bot along a route while NPCs move'
complete $when -a init -d 'Start a project, or write settings'
complete $when -l version -d 'Print the version'
complete -c mapc -s h -l help -d 'List the options'

set when -c mapc -n '__mapc_in build check show dump walk route sim'
complete $when -l map -x -d 'Only these maps'
complete $when -l config -r -d 'Read these settings'
complete $when -l preset -xa tuxemon -d 'Read a known game'
complete $when -l rules -xa 'layers ff4 gen1' -d 'How the player moves'
complete $when -l npc-rules -xa 'plain gen1-en gen1-jp gen1-yellow' -d 'How walkers move'
complete $when -l with -xa '(__mapc_list surf cut)' -d 'Abilities of the player'
complete $when -l without -xa '(__mapc_list surf cut)' -d 'Abilities that the player never has'
complete $when -l lang -xa 'en jp' -d 'Which FF4 rip to read'
complete $when -l no-art -d 'Read Tiled maps without their images'
complete $when -l fail-on -xa 'error warning never' -d 'What makes the status 1'
complete $when -s j -l jobs -x -d Threads

complete -c mapc -n '__mapc_in build check' -l baseline -r -d 'Report only findings that this file lacks'
complete -c mapc -n '__mapc_in check show' -l any-npc -d 'Show where any walker could be pinned'

set when -c mapc -n '__mapc_in build'
complete $when -s o -l output -xa '(__fish_complete_directories)' -d 'The output folder'
complete $when -l emit -xa '(__mapc_list pack headers graphs ascii png atlas html report)' -d 'What to write'
complete $when -l watch -d 'Build again on every save'
complete $when -l depfile -r -d 'List every file read'
complete $when -l depfile-target -r -d 'The target in the depfile'
complete $when -l sym -r -d 'Addresses for cartridge headers'

set when -c mapc -n '__mapc_in check'
complete $when -l format -xa 'text json sarif' -d 'How to print'
complete $when -l all -d 'Show every finding in full'
complete $when -l budget -x -d 'States for one soft-lock search'
complete $when -l write-baseline -r -d 'Record the findings as known'

set when -c mapc -n '__mapc_in show'
complete $when -l view -xa 'layers player npcs pins' -d 'What to draw'
complete $when -l plain -d 'Only the grid of one map'

complete -c mapc -n '__mapc_in walk' -l npcs -d 'Let stationary NPCs block'

set when -c mapc -n '__mapc_in route sim'
complete $when -l format -xa 'text json' -d 'How to print'
complete $when -l last -x -d 'Where return warps lead at the start'
complete $when -l block -x -d 'Keep off this cell'
complete $when -l avoid-push -d 'Treat push squares as obstacles'
complete $when -l leave-map -d 'Use transitions even within one map'

set when -c mapc -n '__mapc_in sim'
complete $when -l bot -xa 'polite naive' -d 'Who plays'
complete $when -l runs -x -d 'How many times'
complete $when -l seed -x -d 'For the moves of NPCs'
complete $when -l run -x -d 'Only this run of the seed'
complete $when -l warm-up -x -d 'Let the walkers wander first'
complete $when -l explore -xa 'map world' -d 'Visit every cell'
complete $when -l play -d 'Show one run in the terminal'
complete $when -l witness -d 'Show how each soft-lock comes about'
complete $when -l at -x -d 'Only the soft-lock on this cell'
complete $when -l speed -x -d 'Play this many times as fast'
