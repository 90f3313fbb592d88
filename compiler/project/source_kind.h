/* Tells what a file or folder is, without reading it through. */
#ifndef MAPC_SOURCE_KIND_H
#define MAPC_SOURCE_KIND_H

#include "project.h"

/* Whether a file that is met in a folder may be a map or a world. */
bool source_kind_of_found_file(const char *path, SourceKind *kind);

/* The kind of a file that the user named at `loc`; false after an error. */
bool source_kind_of_named_file(const char *path, Loc loc, SourceKind *kind, Diags *diags);

/* Whether a folder is one whole game: a Pokémon tree or a Final Fantasy IV rip. */
bool source_kind_of_folder(const char *path, SourceKind *kind);

#endif
