/* What `sim` says of a bot's runs. */
#ifndef MAPC_SIM_REPORT_H
#define MAPC_SIM_REPORT_H

#include "bot.h"

typedef struct SimReport {
    const BotTask *task;
    const BotOutcome *outcomes;
    uint32_t first_run, runs;
    uint32_t shortest; /* The moves of the route on empty maps, if the bot navigates. */
} SimReport;

void sim_report_print(const SimReport *report);
void sim_report_print_json(const SimReport *report);

#endif
