/* The helmet's own count of its wearer's hits and armour, between one status and the next. am_client calls it. */
#ifndef AM_COUNTDOWN_H
#define AM_COUNTDOWN_H

#include "am_message.h"

#define AM_RECENT_HITS 4

/* Starts as all zeros. */
typedef struct {
    /* The latest hits that another could be an echo of, newest first. */
    struct {
        uint32_t t;
        char by[AM_BY_MAX + 1];
    } recent[AM_RECENT_HITS];
    uint8_t count;
    bool has_scored;
    uint32_t scored_at;
} am_countdown;

/* Whether the referee will count a hit: it is in play, no echo, not from the wearer's own gun, and not within grace. */
bool am_countdown_counts(am_countdown *c, const am_status *status, const char *id, const char *by, uint32_t now);

/* Takes one from the armour, or else from the hits. The last hit fells the wearer. */
void am_countdown_take_hit(am_status *status);

#endif
