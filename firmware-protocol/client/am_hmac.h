/* HMAC-SHA-256, as RFC 2104 and FIPS 180-4 define it. */
#ifndef AM_HMAC_H
#define AM_HMAC_H

#include <stdint.h>

#define AM_HMAC_BYTES 32

/* The hash's state after each padded key. Keeping them halves the work for a short message. */
typedef struct {
    uint32_t inner[8];
    uint32_t outer[8];
} am_hmac_key;

/* `length` is at most 64. */
void am_hmac_prepare(am_hmac_key *prepared, const uint8_t *key, uint8_t length);

/* `digest` may overlap the message. */
void am_hmac(const am_hmac_key *key, const uint8_t *message, uint8_t length, uint8_t digest[AM_HMAC_BYTES]);

#endif
