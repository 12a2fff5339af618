#include "am_line.h"

#include <string.h>

#define COUNT(array) ((uint8_t)(sizeof(array) / sizeof *(array)))
#define CRC_DIGITS 8

static const char *const TYPES[] = {"hit", "shot", "touch", "release", "beat", "ack", "status"};
static const char *const SIGNALS[] = {"idle", "play", "down", "safe", "out", "pause"};

/* Bit by bit: a table would take half the memory of an Uno. */
uint32_t am_crc32(const char *bytes, size_t length) {
    uint32_t crc = UINT32_MAX;
    while (length--) {
        crc ^= (uint8_t)*bytes++;
        for (uint8_t bit = 0; bit < 8; bit++) crc = (crc & 1) ? (crc >> 1) ^ UINT32_C(0xEDB88320) : crc >> 1;
    }
    return ~crc;
}

/* Writing. Each `put` returns where the next one goes. */

static char *put_text(char *at, const char *text) {
    *at++ = ',';
    while (*text) *at++ = *text++;
    return at;
}

static char *put_number(char *at, uint32_t value) {
    return am_decimal(put_text(at, ""), value);
}

static char *put_optional(char *at, bool present, uint32_t value) {
    return present ? put_number(at, value) : put_text(at, "");
}

static char *drop_empty_fields(char *at, const char *not_before) {
    while (at > not_before && at[-1] == ',') at--;
    return at;
}

static char *put_event(char *at, const am_message *m) {
    char *after_now = put_optional(put_number(at, m->t), m->has_now, m->now);
    return drop_empty_fields(put_text(put_text(after_now, m->by), m->sensor), after_now);
}

static char *put_beat(char *at, const am_message *m) {
    const am_health *health = &m->health;
    char *after_now = put_number(at, m->now);
    at = put_optional(after_now, health->has_battery, health->battery);
    at = put_text(at, health->has_rssi && health->rssi < 0 ? "-" : "");
    if (health->has_rssi) at = am_decimal(at, (uint32_t)-(int32_t)health->rssi);
    at = put_optional(at, m->status.tag != 0, m->status.tag);
    at = put_optional(at, m->old != 0, m->old);
    return drop_empty_fields(put_optional(at, m->has_acked, m->acked), after_now);
}

static char *put_status(char *at, const am_status *status) {
    at = put_text(put_number(at, status->tag), SIGNALS[status->signal]);
    char *after_armour = put_number(put_number(put_text(at, status->word), status->hits), status->armour);
    at = put_optional(after_armour, status->has_included, status->boot);
    at = put_optional(at, status->has_included, status->seq);
    const am_rules *rules = &status->rules;
    at = put_optional(at, rules->echo_ms != 0, rules->echo_ms);
    at = put_optional(at, rules->grace_ms != 0, rules->grace_ms);
    at = put_optional(at, rules->has_gun, rules->gun);
    return drop_empty_fields(put_optional(at, rules->ricochets, 1), after_armour);
}

uint8_t am_line_write(const am_message *m, char line[AM_LINE_MAX]) {
    memcpy(line, "$A1", 3);
    char *at = put_text(put_text(line + 3, TYPES[m->type]), m->helmet);
    if (m->type == AM_STATUS) {
        at = put_status(at, &m->status);
    } else {
        at = put_number(put_number(at, m->boot), m->seq);
        if (m->type == AM_BEAT) at = put_beat(at, m);
        else if (m->type != AM_ACK) at = put_event(at, m);
    }
    uint32_t crc = am_crc32(line + 1, (size_t)(at - line - 1));
    *at++ = '*';
    for (uint8_t digit = 0; digit < CRC_DIGITS; digit++, crc <<= 4) *at++ = "0123456789ABCDEF"[crc >> 28];
    *at++ = '\n';
    return (uint8_t)(at - line);
}

/* Reading. Each `take` moves past one field and clears `good` if it is wrong. Past the end, fields are empty. */

typedef struct {
    const char *at;
    const char *end;
    bool good;
} fields;

static bool in_field(const fields *f) {
    return f->at < f->end && *f->at != ',';
}

static void next_field(fields *f) {
    if (f->at < f->end) f->at++;
}

/* Moves past an optional field that is empty. */
static bool is_present(fields *f) {
    if (in_field(f)) return true;
    next_field(f);
    return false;
}

static uint32_t take_number(fields *f, uint32_t least, uint32_t most) {
    uint32_t value = 0;
    if (!in_field(f)) f->good = false;
    while (in_field(f)) {
        uint8_t digit = (uint8_t)(*f->at++ - '0');
        if (digit > 9 || value > UINT32_MAX / 10 || value * 10 > UINT32_MAX - digit) f->good = false;
        value = value * 10 + digit;
    }
    next_field(f);
    if (value < least || value > most) f->good = false;
    return value;
}

/* 0 if it is empty. */
static uint32_t take_optional(fields *f, uint32_t most) {
    return is_present(f) ? take_number(f, 0, most) : 0;
}

static void take_name(fields *f, char name[AM_NAME_MAX + 1]) {
    uint8_t length = 0;
    for (; in_field(f); f->at++) {
        if (length < AM_NAME_MAX && am_is_name_character(*f->at)) name[length++] = *f->at;
        else f->good = false;
    }
    next_field(f);
    name[length] = '\0';
    if (length == 0) f->good = false;
}

static uint8_t take_choice(fields *f, const char *const *choices, uint8_t count) {
    char word[AM_NAME_MAX + 1];
    take_name(f, word);
    for (uint8_t choice = 0; choice < count; choice++) {
        if (strcmp(word, choices[choice]) == 0) return choice;
    }
    f->good = false;
    return 0;
}

static void take_event(fields *f, am_message *m) {
    m->t = take_number(f, 0, UINT32_MAX);
    m->has_now = is_present(f);
    if (m->has_now) m->now = take_number(f, 0, UINT32_MAX);
    if (m->type == AM_SHOT) return;
    if (m->type != AM_HIT || is_present(f)) take_name(f, m->by);
    if (m->type == AM_HIT && is_present(f)) take_name(f, m->sensor);
}

static void take_beat(fields *f, am_message *m) {
    am_health *health = &m->health;
    m->has_now = true;
    m->now = take_number(f, 0, UINT32_MAX);
    health->has_battery = is_present(f);
    if (health->has_battery) health->battery = (uint8_t)take_number(f, 0, 100);
    health->has_rssi = is_present(f);
    if (health->has_rssi) {
        bool negative = *f->at == '-';
        if (negative) f->at++;
        health->rssi = (int16_t)-(int32_t)(uint8_t)take_number(f, 0, negative ? 255 : 0);
    }
    m->status.tag = (uint16_t)take_optional(f, UINT16_MAX);
    m->old = take_optional(f, UINT32_MAX);
    fields rest = *f;
    uint32_t acked = take_optional(&rest, UINT32_MAX);
    m->has_acked = in_field(f) && rest.good;
    if (m->has_acked) m->acked = acked;
}

static void take_status(fields *f, am_status *status) {
    status->tag = (uint16_t)take_number(f, 1, UINT16_MAX);
    status->signal = (am_signal)take_choice(f, SIGNALS, COUNT(SIGNALS));
    take_name(f, status->word);
    status->hits = take_number(f, 0, UINT32_MAX);
    status->armour = take_number(f, 0, UINT32_MAX);
}

/* These come last and may be a maker's own fields, so if they are malformed the status stands without them. */
static void take_countdown(fields f, am_status *status) {
    am_status read = *status;
    read.has_included = in_field(&f);
    read.boot = take_optional(&f, UINT32_MAX);
    read.seq = take_optional(&f, UINT32_MAX);
    read.rules.echo_ms = (uint16_t)take_optional(&f, UINT16_MAX);
    read.rules.grace_ms = (uint16_t)take_optional(&f, UINT16_MAX);
    read.rules.has_gun = in_field(&f);
    read.rules.gun = (uint16_t)take_optional(&f, UINT16_MAX);
    read.rules.ricochets = take_optional(&f, 1);
    if (f.good) *status = read;
}

static am_result read_body(const char *body, const char *end, am_message *m) {
    if (end - body < 3 || memcmp(body, "A1,", 3) != 0) return AM_BAD_FIELD;
    fields f = {body + 3, end, true};
    memset(m, 0, sizeof *m);
    m->type = (am_type)take_choice(&f, TYPES, COUNT(TYPES));
    take_name(&f, m->helmet);
    if (m->type == AM_STATUS) {
        take_status(&f, &m->status);
        take_countdown(f, &m->status);
    } else {
        m->boot = take_number(&f, 0, UINT32_MAX);
        m->seq = take_number(&f, m->type == AM_BEAT ? 0 : 1, UINT32_MAX);
        if (m->type == AM_BEAT) take_beat(&f, m);
        else if (m->type != AM_ACK) take_event(&f, m);
    }
    return f.good ? AM_OK : AM_BAD_FIELD;
}

/* `text` is empty, or runs from the last `$` to just before the line feed. */
static am_result read_frame(const char *text, uint8_t length, am_message *m) {
    if (length > 0 && text[length - 1] == '\r') length--;
    if (length < CRC_DIGITS + 2) return AM_BAD_FRAME;
    const char *star = text + length - CRC_DIGITS - 1;
    if (*star != '*') return AM_BAD_FRAME;
    uint32_t crc = 0;
    for (const char *c = star + 1; c < text + length; c++) {
        if (*c >= '0' && *c <= '9') crc = crc << 4 | (uint8_t)(*c - '0');
        else if (*c >= 'A' && *c <= 'F') crc = crc << 4 | (uint8_t)(*c - 'A' + 10);
        else return AM_BAD_FRAME;
    }
    if (crc != am_crc32(text + 1, (size_t)(star - text - 1))) return AM_BAD_CRC;
    return read_body(text + 1, star, m);
}

am_result am_line_read(am_reader *reader, char byte, am_message *message) {
    if (byte == '\n') {
        uint8_t length = reader->length;
        reader->length = 0;
        return read_frame(reader->text, length, message);
    }
    if (byte == '$' || reader->length == AM_LINE_MAX - 1) reader->length = 0;
    if (byte == '$' || reader->length > 0) reader->text[reader->length++] = byte;
    return AM_MORE;
}
