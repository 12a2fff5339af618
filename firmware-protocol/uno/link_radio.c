/* Signed turns on a shared radio. At each power-up it first sets an HC-12's channel and power. */
#include "am_radio.h"
#include "board.h"
#include "link.h"

/* An HC-12 needs 40 ms to start taking commands and 80 ms to stop, and takes a pause as the end of one. */
#define COMMAND_EVERY_MS 100

static am_radio radio;
static const char *sending;
static uint8_t unsent;

void link_start(void) {
    const uint8_t key[AM_KEY_BYTES] = {RADIO_KEY};
    am_radio_start(&radio, RADIO_ADDRESS, key);
}

static void send(const void *bytes, uint8_t length) {
    sending = bytes;
    unsent = length;
}

/* Says whether the radio is ready. */
static bool set_up(uint32_t now) {
    static const char CHANNEL[] = "AT+C" RADIO_CHANNEL, POWER[] = "AT+P" RADIO_POWER;
    static uint8_t step;
    if (step > 5 || sizeof POWER == sizeof "AT+P") return true;
    if (now < (uint32_t)step * COMMAND_EVERY_MS) return false;
    pins_radio_commands(step < 4);
    if (step == 2) send(CHANNEL, sizeof CHANNEL - 1);
    if (step == 3) send(POWER, sizeof POWER - 1);
    step++;
    return false;
}

void link_step(am_client *client, uint32_t now) {
    char byte;
    /* A frame's end takes some milliseconds to check, so the byte after it waits for a fresh `now`. */
    for (bool more = true; more && radio_read(&byte); more = byte != 0) {
        am_radio_read(&radio, client, (uint8_t)byte, now);
    }
    if (set_up(now) && unsent == 0) send(radio.frame, am_radio_next(&radio, client, now));
    while (unsent > 0 && radio_write(*sending)) sending++, unsent--;
}
