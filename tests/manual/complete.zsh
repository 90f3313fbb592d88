# complete.zsh SCRIPT: for each command line on standard input, prints a line of its completions.
# zsh completes only at a terminal, so this types at a second zsh, which runs this file too.
if [[ -o interactive ]]; then
    fpath=($PWD/functions $fpath)
    autoload -U compinit && compinit -D -u
    compadd() {
        local -a matches
        ((${@[(I)-[ADO]]})) || builtin compadd -O matches "$@"
        found+=($matches)
        builtin compadd "$@"
    }
    answer() {
        local -aU found
        zle complete-word
        print -r -- $found >>answers
        BUFFER=
    }
    zle -N answer
    bindkey '^I' answer
    unsetopt auto_list auto_menu
    return
fi

mkdir -p functions && cp $1 functions/_mapc && : >answers
zmodload zsh/zpty
zpty shell TERM=dumb zsh -f -i
zpty -w shell "source ${(q)0}; echo \$((6 * 7))ready"
zpty -r shell screen '*42ready*'
while IFS= read -r line; do
    zpty -wn shell $line$'\t'
    zpty -rt shell >/dev/null
done
zpty -w shell exit
zpty -r shell >/dev/null
cat answers
