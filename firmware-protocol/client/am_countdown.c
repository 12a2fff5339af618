#include "am_countdown.h"

#include <string.h>

static bool is_echo(const am_countdown *c, uint16_t echo_ms, const char *by, uint32_t now) {
    for (uint8_t index = 0; index < c->count; index++) {
        const char *first = c->recent[index].by;
        if (now - c->recent[index].t < echo_ms && (!*by || !*first || strcmp(by, first) == 0)) return true;
    }
    return false;
}

static bool is_ricochet(const am_rules *rules, const char *id, const char *by) {
    char gun[6];
    am_decimal(gun, rules->gun);
    return !rules->ricochets && (strcmp(by, id) == 0 || (rules->has_gun && strcmp(by, gun) == 0));
}

static void remember(am_countdown *c, const char *by, uint32_t now) {
    memmove(c->recent + 1, c->recent, sizeof c->recent - sizeof *c->recent);
    c->recent[0].t = now;
    strcpy(c->recent[0].by, by);
    if (c->count < AM_RECENT_HITS) c->count++;
}

bool am_countdown_counts(am_countdown *c, const am_status *status, const char *id, const char *by, uint32_t now) {
    /* A game that counts no hits sends 0. Hits after the fall count too, since the fall may be a mistake. */
    bool in_play = status->fell || (status->signal == AM_PLAY && status->hits > 0);
    if (!in_play || is_echo(c, status->rules.echo_ms, by, now)) return false;
    if (is_ricochet(&status->rules, id, by)) {
        remember(c, by, now);
        return false;
    }
    if (c->has_scored && now - c->scored_at < status->rules.grace_ms) return false;
    remember(c, by, now);
    c->has_scored = true;
    c->scored_at = now;
    return true;
}

void am_countdown_take_hit(am_status *status) {
    if (status->hits == 0) return;
    if (status->armour > 0) status->armour--;
    else status->hits--;
    if (status->hits > 0 || status->signal != AM_PLAY) return;
    status->signal = AM_DOWN;
    status->fell = true;
    strcpy(status->word, "down");
}
