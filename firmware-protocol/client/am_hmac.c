#include "am_hmac.h"

#include <string.h>

/* An AVR would copy these tables into its 2 kB of RAM. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#else
#define PROGMEM
#define pgm_read_dword(address) (*(address))
#endif

#define BLOCK 64

static const uint32_t INITIAL[8] PROGMEM = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};

static const uint32_t ROUND[64] PROGMEM = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

/* An 8-bit chip rotates quickly only by whole bytes or by one bit, so every rotation is made of those. */
#define RIGHT(x, bits) ((x) >> (bits) | (x) << (32 - (bits)))

static uint32_t right(uint32_t x, uint8_t bits) {
    while (bits--) x = x & 1 ? x >> 1 | UINT32_C(0x80000000) : x >> 1;
    return x;
}

static uint32_t left(uint32_t x, uint8_t bits) {
    while (bits--) x = RIGHT(x, 31);
    return x;
}

/* The standard's four sigma functions, which rotate by 2, 13 and 22; 6, 11 and 25; 7 and 18; and 17 and 19. */
static uint32_t big_sigma0(uint32_t x) {
    return right(x, 2) ^ left(left(RIGHT(x, 16), 1) ^ RIGHT(x, 24), 2);
}

static uint32_t big_sigma1(uint32_t x) {
    return left(RIGHT(x, 8), 2) ^ right(right(RIGHT(x, 8), 2) ^ RIGHT(x, 24), 1);
}

static uint32_t small_sigma0(uint32_t x) {
    return left(RIGHT(x, 8), 1) ^ right(RIGHT(x, 16), 2) ^ x >> 3;
}

static uint32_t small_sigma1(uint32_t x) {
    return right(right(RIGHT(x, 16), 2) ^ RIGHT(x, 16), 1) ^ x >> 10;
}

/* Uses up `w`, which holds the block. */
static void compress(uint32_t state[8], uint32_t w[16]) {
    uint32_t v[8];
    memcpy(v, state, sizeof v);
    for (uint8_t i = 0; i < 64; i++) {
        if (i >= 16) w[i & 15] += small_sigma0(w[(i + 1) & 15]) + w[(i + 9) & 15] + small_sigma1(w[(i + 14) & 15]);
        uint32_t sum = pgm_read_dword(&ROUND[i]) + w[i & 15];
        sum += v[7] + big_sigma1(v[4]) + (v[6] ^ (v[4] & (v[5] ^ v[6])));
        v[7] = v[6], v[6] = v[5], v[5] = v[4], v[4] = v[3] + sum;
        sum += big_sigma0(v[0]) + ((v[0] & v[1]) | (v[2] & (v[0] | v[1])));
        v[3] = v[2], v[2] = v[1], v[1] = v[0], v[0] = sum;
    }
    for (uint8_t i = 0; i < 8; i++) state[i] += v[i];
}

static void start(uint32_t state[8], const uint8_t *key, uint8_t length, uint8_t pad) {
    uint32_t w[16] = {0};
    for (uint8_t i = 0; i < BLOCK; i++) w[i / 4] = w[i / 4] << 8 | (uint8_t)((i < length ? key[i] : 0) ^ pad);
    for (uint8_t i = 0; i < 8; i++) state[i] = pgm_read_dword(&INITIAL[i]);
    compress(state, w);
}

/* Hashes a message that follows one block. `digest` may be the message. */
static void finish(const uint32_t started[8], const uint8_t *message, uint8_t length, uint8_t *digest) {
    uint32_t state[8], w[16] = {0};
    memcpy(state, started, sizeof state);
    uint16_t padded = (uint16_t)((length + 8) / BLOCK * BLOCK + BLOCK);
    for (uint16_t i = 0; i < padded; i++) {
        uint32_t *word = &w[i % BLOCK / 4];
        *word = *word << 8 | (i < length ? message[i] : i == length ? 0x80 : 0);
        if (i == padded - 1) *word = (BLOCK + length) * 8u;
        if (i % BLOCK == BLOCK - 1) compress(state, w);
    }
    for (uint8_t i = AM_HMAC_BYTES; i-- > 0; state[i / 4] >>= 8) digest[i] = (uint8_t)state[i / 4];
}

void am_hmac_prepare(am_hmac_key *prepared, const uint8_t *key, uint8_t length) {
    start(prepared->inner, key, length, 0x36);
    start(prepared->outer, key, length, 0x5c);
}

void am_hmac(const am_hmac_key *key, const uint8_t *message, uint8_t length, uint8_t digest[AM_HMAC_BYTES]) {
    finish(key->inner, message, length, digest);
    finish(key->outer, digest, AM_HMAC_BYTES, digest);
}
