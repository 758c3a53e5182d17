#include "net/bulk/budget.h"

#include "base/memory.h"

enum {
    SLOWDOWN_PERIOD_US = 10000000,
    SLOWDOWN_US_MIN = 40000,
    SLOWDOWN_US_MAX = 300000,
    SLOWDOWNS_APART = 9 /* In their own lengths, so that they take a tenth of the time at most. */
};

void lstep_budget_enter(lstep_budget *budget, uint64_t now_us)
{
    if (!budget->uploads++)
        budget->next_slowdown_us = now_us + SLOWDOWN_PERIOD_US;
}

void lstep_budget_leave(lstep_budget *budget)
{
    budget->uploads--;
}

void lstep_budget_ask_for_slowdown(lstep_budget *budget)
{
    budget->next_slowdown_us = lstep_min(budget->next_slowdown_us, budget->soonest_slowdown_us);
}

void lstep_budget_step(lstep_budget *budget, uint64_t round_trip_us, uint64_t now_us)
{
    if (now_us < budget->next_slowdown_us)
        return;
    const uint64_t length_us =
        lstep_min(lstep_max(round_trip_us, SLOWDOWN_US_MIN), SLOWDOWN_US_MAX);
    budget->slowdowns++;
    budget->resume_us = now_us + length_us;
    budget->soonest_slowdown_us = budget->resume_us + SLOWDOWNS_APART * length_us;
    budget->next_slowdown_us = budget->resume_us + SLOWDOWN_PERIOD_US;
}
