#include "show.h"

#define HIT_MS 150
#define ALARM_MS 3000

static bool just_hit;
static uint32_t hit_at, signal_at;
static am_signal shown = AM_IDLE;

void show_hit(uint32_t now) {
    just_hit = true;
    hit_at = now;
}

outputs show_status(const am_status *status, bool medic_here, uint32_t now) {
    if (status->signal != shown) signal_at = now;
    shown = status->signal;
    uint32_t age = now - signal_at;
    if (now - hit_at >= HIT_MS) just_hit = false;

    /* The rhythms are powers of two because division is slow on this chip. */
    outputs show = {false, false, am_locks_gun(shown)};
    switch (shown) {
    case AM_IDLE: /* one wink once the referee has answered, two until then */
        show.led = age % 2048 < 64 || (status->tag == 0 && age % 2048 / 64 == 4);
        break;
    case AM_PLAY: /* dark, or it would give its wearer away */
        break;
    case AM_DOWN:
        show.led = age % 256 < 128;
        show.buzzer = age < ALARM_MS ? show.led : age % 4096 < 64;
        break;
    case AM_SAFE:
        show.led = age % 2048 < 1024;
        break;
    case AM_OUT:
        show.led = true;
        show.buzzer = age < ALARM_MS;
        break;
    case AM_PAUSE:
        show.led = age % 1024 < 512;
        show.buzzer = age < ALARM_MS && show.led;
        break;
    }
    if (medic_here && now % 1024 < 16) show.buzzer = true;
    if (just_hit) show.led = show.buzzer = true;
    return show;
}
