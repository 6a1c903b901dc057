#include "tools/report/format/json/writer.h"

#include <math.h>

#include "tools/report/base/printable.h"

static void begin_value(struct json *json, const char *key)
{
    if (json->after_value)
        putc_unlocked(',', json->out);
    if (json->after_value || json->wants_newline)
        putc_unlocked(json->wants_newline ? '\n' : ' ', json->out);
    json->after_value = true;
    json->wants_newline = false;
    if (key) {
        putc_unlocked('"', json->out);
        fputs_unlocked(key, json->out);
        fputs_unlocked("\": ", json->out);
    }
}

void json_open(struct json *json, const char *key, char bracket)
{
    begin_value(json, key);
    putc_unlocked(bracket, json->out);
    json->after_value = false;
}

void json_close(struct json *json, char bracket)
{
    putc_unlocked(bracket, json->out);
    json->after_value = true;
}

void json_newline(struct json *json)
{
    json->wants_newline = true;
}

void json_null(struct json *json, const char *key)
{
    begin_value(json, key);
    fputs_unlocked("null", json->out);
}

void json_bool(struct json *json, const char *key, bool value)
{
    begin_value(json, key);
    fputs_unlocked(value ? "true" : "false", json->out);
}

// printf would take most of the time of a large report.
static inline void put_digits(FILE *out, uint64_t value, unsigned base)
{
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = "0123456789abcdef"[value % base];
        value /= base;
    } while (value);
    fwrite_unlocked(digits + start, 1, sizeof digits - start, out);
}

void json_unsigned(struct json *json, const char *key, uint64_t value)
{
    begin_value(json, key);
    put_digits(json->out, value, 10);
}

void json_int(struct json *json, const char *key, int64_t value)
{
    begin_value(json, key);
    if (value < 0)
        putc_unlocked('-', json->out);
    put_digits(json->out, value < 0 ? -(uint64_t)value : (uint64_t)value, 10);
}

void json_count(struct json *json, const char *key, int64_t value)
{
    if (value < 0)
        json_null(json, key);
    else
        json_int(json, key, value);
}

void json_real(struct json *json, const char *key, double value)
{
    if (value < 0 || !isfinite(value)) {
        json_null(json, key);
        return;
    }
    begin_value(json, key);
    fprintf(json->out, "%.6f", value);
}

void json_hex(struct json *json, const char *key, uint64_t value)
{
    begin_value(json, key);
    fputs_unlocked("\"0x", json->out);
    put_digits(json->out, value, 16);
    putc_unlocked('"', json->out);
}

// Returns how many bytes it took.
static size_t put_special(FILE *out, const char *text)
{
    uint32_t code;
    size_t length = utf8_decode(text, &code);
    if (!length)
        fputs_unlocked("\\ufffd", out);
    else if (code == '"' || code == '\\')
        fprintf(out, "\\%c", *text);
    else if (code == '<' || !code_is_printable(code))
        fprintf(out, "\\u%04x", code);
    else
        fwrite_unlocked(text, 1, length, out);
    return length ? length : 1;
}

void json_string(struct json *json, const char *key, const char *text)
{
    if (!text) {
        json_null(json, key);
        return;
    }
    begin_value(json, key);
    putc_unlocked('"', json->out);
    while (*text) {
        if (*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\' && *text != '<')
            putc_unlocked(*text++, json->out);
        else
            text += put_special(json->out, text);
    }
    putc_unlocked('"', json->out);
}

void json_amount_fields(struct json *json, struct amount amount)
{
    json_int(json, "blocks", amount.blocks);
    json_int(json, "bytes", amount.bytes);
}

void json_amount(struct json *json, const char *key, struct amount amount)
{
    json_open(json, key, '{');
    json_amount_fields(json, amount);
    json_close(json, '}');
}
