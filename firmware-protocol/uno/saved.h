/* What outlasts a loose battery, in EEPROM: the boot number, the unacknowledged events, the status and the medic. */
#ifndef SAVED_H
#define SAVED_H

#include "am_client.h"

/* Returns a boot number that this helmet has not used, and makes sure that it never will again. */
uint32_t saved_start(const char *id, uint32_t first_boot);

/*
 * Gives the client the status and the events that earlier boots left. `key` is the medic's key that is in the socket
 * now. Returns it if its first aid goes on from before the power cut, and otherwise 0.
 */
uint8_t saved_restore(am_client *client, uint8_t key);

/* Brings the EEPROM at most one byte nearer to how things stand, without waiting. */
void saved_step(const am_client *client, uint8_t medic);

#endif
