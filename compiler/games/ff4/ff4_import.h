/* From a rip or ROM of Final Fantasy IV to its maps. */
#ifndef MAPC_FF4_IMPORT_H
#define MAPC_FF4_IMPORT_H

#include "project.h"

extern const RuleSet ff4_rules;

void import_ff4(const Source *source, const Settings *settings, World *world, Diags *diags);

#endif
