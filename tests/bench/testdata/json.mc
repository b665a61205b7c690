// Writes and parses JSON-like text through a growing buffer and a cursor struct.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { char *data; size_t length, capacity; } Buffer;
typedef struct { const char *start; size_t length; } Slice;
typedef struct { const char *text; size_t position, length; long numbers, keys; int depth, deepest; } Parser;

static unsigned state = 3;
static unsigned draw(unsigned limit) { state = state * 1103515245 + 12345; return (state >> 16) % limit; }

void put(Buffer *b, char c) {
    if (b->length + 1 >= b->capacity) b->data = realloc(b->data, b->capacity = 2 * b->capacity + 16);
    b->data[b->length++] = c;
}
void put_text(Buffer *b, const char *text) { while (*text) put(b, *text++); }
void put_number(Buffer *b, unsigned n) { if (n > 9) put_number(b, n / 10); put(b, '0' + n % 10); }

void write_value(Buffer *b, int depth) {
    static const char *const keys[] = {"name", "identifier", "children", "x", "weight"};
    unsigned kind = depth ? draw(5) : draw(2);
    if (kind == 0) put_number(b, draw(60000));
    else if (kind == 1) put_text(b, draw(2) ? "true" : "null");
    else {
        put(b, kind == 2 ? '[' : '{');
        for (int left = 1 + draw(6); left--;) {
            if (kind != 2) put(b, '"'), put_text(b, keys[draw(5)]), put_text(b, "\": ");
            write_value(b, depth - 1);
            if (left) put_text(b, ", ");
        }
        put(b, kind == 2 ? ']' : '}');
    }
}

int peek(const Parser *p) { return p->position < p->length ? (unsigned char)p->text[p->position] : EOF; }
void skip_space(Parser *p) { while (isspace(peek(p))) p->position++; }
int accept(Parser *p, int c) { skip_space(p); return peek(p) == c ? (p->position++, 1) : 0; }
int equals(Slice s, const char *word) { return strlen(word) == s.length && memcmp(s.start, word, s.length) == 0; }

Slice word(Parser *p) {
    Slice s = {p->text + p->position, 0};
    while (isalpha(peek(p))) p->position++, s.length++;
    return s;
}

void parse_value(Parser *p) {
    if (++p->depth > p->deepest) p->deepest = p->depth;
    if (accept(p, '[')) {
        do parse_value(p); while (accept(p, ','));
        accept(p, ']');
    } else if (accept(p, '{')) {
        do {
            accept(p, '"');
            p->keys += equals(word(p), "children");
            accept(p, '"'), accept(p, ':');
            parse_value(p);
        } while (accept(p, ','));
        accept(p, '}');
    } else if (isdigit(peek(p))) {
        long n = 0;
        while (isdigit(peek(p))) n = n * 10 + p->text[p->position++] - '0';
        p->numbers += n;
    } else {
        p->keys += equals(word(p), "true");
    }
    p->depth--;
}

int main(void) {
    long total = 0;
    for (int round = 0; round < 5000; round++) {
        Buffer b = {0};
        write_value(&b, 7);
        for (int again = 0; again < 3; again++) {
            Parser p = {.text = b.data, .length = b.length};
            parse_value(&p);
            total += p.numbers + p.keys + p.deepest;
        }
        free(b.data);
    }
    printf("%ld\n", total);
    return 0;
}
