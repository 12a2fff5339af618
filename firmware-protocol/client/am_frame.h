/* The frames of the radio format, in the helmet's direction: it reads polls and writes replies. See ../radio.md. */
#ifndef AM_FRAME_H
#define AM_FRAME_H

#include "am_client.h"
#include "am_hmac.h"

/* Bytes on the air, with both delimiters. */
#define AM_POLL_MAX 128
#define AM_SHORT_REPLY 27
#define AM_LONG_REPLY 60

/* Starts as all zeros. */
typedef struct {
    uint8_t bytes[AM_POLL_MAX - 2];
    uint8_t length;
    bool overflowed;
} am_frame_reader;

/* Takes one received byte. At the end of a frame it gives the length of the body, now in `bytes`, and otherwise 0. */
uint8_t am_frame_read(am_frame_reader *reader, uint8_t byte);

/* A poll, and how far it has been read. */
typedef struct {
    uint32_t number;
    uint16_t slot_ms;

    const uint8_t *start, *at, *end;
    uint8_t header_length;
    uint8_t slots; /* given out so far */
    bool good;
} am_poll;

/* What a poll says to one helmet. */
typedef struct {
    uint8_t address;
    uint8_t first_slot;
    uint8_t slots; /* of its turn, or 0 for none */
    bool asks_boot;

    bool has_news;
    uint16_t reply_stamp; /* bits 8 to 23 of the `now` of the last reply that the referee heard */
    bool acks_old;        /* `status.boot` is given. Otherwise the acknowledgement is for this boot */
    bool has_rules;
    am_status status;

    const uint8_t *bytes;
    uint8_t length; /* up to the signature */
} am_entry;

/* Returns false if the body is no poll. */
bool am_poll_open(am_poll *poll, const uint8_t *body, uint8_t length);

/* Returns false after the last entry, or at one that is malformed. */
bool am_poll_next(am_poll *poll, am_entry *entry);

/* `stamp` is the whole of what `reply_stamp` gives 16 bits of. It and `boot` matter only if there is news. */
bool am_entry_is_signed(const am_poll *poll, const am_entry *entry, const am_hmac_key *key, uint32_t boot,
                        uint32_t stamp);

typedef struct {
    uint8_t address;
    uint32_t number; /* of the poll that it answers */
    uint32_t now;
    uint8_t room; /* AM_SHORT_REPLY or AM_LONG_REPLY */
    bool tells_boot;
    bool is_new; /* it has had no news in this boot */
} am_reply;

/* Writes a signed frame with as many of the oldest events as fit, and returns its length. */
uint8_t am_reply_write(const am_reply *reply, const am_client *client, const am_hmac_key *key,
                       uint8_t frame[AM_LONG_REPLY]);

#endif
