# complete.fish SCRIPT: for each command line on standard input, prints a line of its completions.
set fish_complete_path
source $argv[1]
while read -l line
    echo (complete -C "$line" | string replace -r '\t.*' '')
end
