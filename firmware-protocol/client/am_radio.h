/*
 * A helmet on a shared radio: it sends only in the turns that the referee gives it, and believes only what is signed
 * with its key. Use it with an am_client, in place of am_line, am_client_next and am_client_receive.
 */
#ifndef AM_RADIO_H
#define AM_RADIO_H

#include "am_frame.h"

#define AM_KEY_BYTES 16

typedef struct {
    uint8_t frame[AM_LONG_REPLY]; /* yours to send, when am_radio_next says so */

    am_hmac_key key;
    am_frame_reader reader;
    bool has_polled;
    uint32_t last_poll;

    /* The latest news: in which boot, after which reply, and in which poll. */
    bool has_news;
    uint32_t news_boot;
    uint32_t news_stamp;
    uint32_t news_poll;

    bool has_turn;
    am_reply reply; /* its `now` is when the turn starts */
    uint8_t length; /* of `frame`, once that is written */
} am_radio;

/* The address and the key come from enrolment. */
void am_radio_start(am_radio *radio, uint8_t address, const uint8_t key[AM_KEY_BYTES]);

/* Hand over every byte within a few milliseconds of its arrival, since a turn is timed from the end of its poll. */
void am_radio_read(am_radio *radio, am_client *client, uint8_t byte, uint32_t now);

/* Call every millisecond or so. If it gives a length, send that much of `radio->frame` at once. */
uint8_t am_radio_next(am_radio *radio, am_client *client, uint32_t now);

#endif
