#include "am_radio.h"

#include <string.h>

/* Milliseconds. */
#define FIRST_SLOT 20 /* after the poll's end: time for a slow chip to check it and to sign the reply */
#define PREPARE 12    /* a reply is signed this long before its turn, and so holds the latest events */
#define TOO_LATE 20

/* A poll whose number is up to this far behind the last one is a replay. One further off is a restarted referee's. */
#define REPLAY_WINDOW UINT32_C(65536)
/* A poll has news and a turn for one helmet at most. Checking more would only let a stranger waste its time. */
#define ENTRIES_EACH 2

void am_radio_start(am_radio *r, uint8_t address, const uint8_t key[AM_KEY_BYTES]) {
    memset(r, 0, sizeof *r);
    r->reply.address = address;
    am_hmac_prepare(&r->key, key, AM_KEY_BYTES);
}

static bool has_news(const am_radio *r, const am_client *c) {
    return r->has_news && r->news_boot == c->boot;
}

/* News is signed for this boot and for one of its replies, so only news that is newer than the last can be real. */
static bool is_newer(const am_radio *r, const am_client *c, uint32_t stamp, uint32_t poll) {
    if (!has_news(r, c)) return true;
    return stamp == r->news_stamp ? poll - r->news_poll - 1 < UINT32_C(0x7FFFFFFF) : stamp > r->news_stamp;
}

static void take_news(am_radio *r, am_client *c, am_entry *entry, uint32_t stamp, uint32_t poll) {
    am_status *status = &entry->status;
    status->tag = 1;
    status->has_included = true;
    if (!entry->acks_old) status->boot = c->boot;
    if (!entry->has_rules) status->rules = c->status.rules;
    am_client_acknowledge(c, status->boot, status->seq);
    am_client_take_status(c, status);
    r->has_news = true;
    r->news_boot = c->boot;
    r->news_stamp = stamp;
    r->news_poll = poll;
}

static void take_turn(am_radio *r, const am_poll *poll, const am_entry *entry, uint32_t now) {
    r->has_turn = true;
    r->length = 0;
    r->reply.number = poll->number;
    r->reply.now = now + FIRST_SLOT + (uint32_t)entry->first_slot * poll->slot_ms;
    r->reply.room = entry->slots > 1 ? AM_LONG_REPLY : AM_SHORT_REPLY;
    r->reply.tells_boot = entry->asks_boot;
}

static void take_entry(am_radio *r, am_client *c, const am_poll *poll, am_entry *entry) {
    uint32_t stamp = (c->now >> 8) - (uint16_t)((c->now >> 8) - entry->reply_stamp);
    if (entry->has_news && !is_newer(r, c, stamp, poll->number)) return;
    if (!am_entry_is_signed(poll, entry, &r->key, c->boot, stamp)) return;
    r->has_polled = true;
    r->last_poll = poll->number;
    if (entry->has_news) take_news(r, c, entry, stamp, poll->number);
    if (entry->slots > 0) take_turn(r, poll, entry, c->now);
}

void am_radio_read(am_radio *r, am_client *c, uint8_t byte, uint32_t now) {
    uint8_t length = am_frame_read(&r->reader, byte);
    am_poll poll;
    am_entry entry;
    if (length == 0 || !am_poll_open(&poll, r->reader.bytes, length)) return;
    if (r->has_polled && r->last_poll - poll.number < REPLAY_WINDOW) return;
    am_client_advance(c, now);
    for (uint8_t own = 0; own < ENTRIES_EACH && am_poll_next(&poll, &entry);) {
        if (entry.address == r->reply.address) own++, take_entry(r, c, &poll, &entry);
    }
}

uint8_t am_radio_next(am_radio *r, am_client *c, uint32_t now) {
    am_client_advance(c, now);
    if (!r->has_turn) return 0;
    int32_t late = (int32_t)(c->now - r->reply.now);
    if (late < -PREPARE) return 0;
    /* The second test is for a turn across the wrap of the uptime. */
    if (late > TOO_LATE || (late < 0) != (c->now < r->reply.now)) {
        r->has_turn = false;
        return 0;
    }
    if (r->length == 0) {
        am_reply reply = r->reply;
        if (late > 0) reply.now = c->now;
        reply.is_new = !has_news(r, c);
        reply.tells_boot |= reply.is_new;
        r->length = am_reply_write(&reply, c, &r->key, r->frame);
    }
    if (late < 0) return 0;
    r->has_turn = false;
    return r->length;
}
