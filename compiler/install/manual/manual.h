/* Each of these appends one whole file. */
#ifndef MAPC_MANUAL_H
#define MAPC_MANUAL_H

#include "commands.h"

void write_man_page(GString *out);
void write_bash_completion(GString *out);
void write_fish_completion(GString *out);
void write_zsh_completion(GString *out);

#endif
