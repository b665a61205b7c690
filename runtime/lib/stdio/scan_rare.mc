// scanf's wide and allocated text (%ls, %ms), which only a program whose formats may have them links.
#include <minic/directive.h>
#include <minic/wide.h>

// The program frees the text, so it comes from the program's allocator if there is one.
void *realloc(void *block, size_t size);
void free(void *block);

struct text {
    void *characters;
    size_t character_size;
    size_t capacity; // in characters
    int is_dropped;  // as by %*ls
};

// Returns whether it could store the character, and sets errno if not.
static int store(struct text *text, size_t index, int c) {
    if (text->is_dropped)
        return 1;
    if (index == text->capacity) {
        text->capacity = 2 * text->capacity + 16;
        void *moved = realloc(text->characters, text->capacity * text->character_size);
        if (!moved)
            return 0;
        text->characters = moved;
    }
    if (text->character_size > 1)
        ((wchar_t *)text->characters)[index] = c;
    else
        ((char *)text->characters)[index] = (char)c;
    return 1;
}

// Takes the bytes of one wide character, and returns it or, for bytes that make none, EOF.
// The field's width counts characters, so it grows by each byte after the first.
static int take_wide(struct field *field) {
    struct __mbstate state = {0};
    for (int byte; (byte = peek(field)) != EOF;) {
        wchar_t c;
        size_t size = __decode_character(&c, &(char){(char)byte}, 1, &state);
        take(field);
        if (size != INCOMPLETE)
            return size == INVALID ? EOF : c;
        if (field->width != ANY_WIDTH)
            field->width++;
    }
    __errno = EILSEQ;
    return EOF;
}

void __scan_rare(struct field *field, const struct directive *directive) {
    struct text text = {NULL, directive->size == 8 ? sizeof(wchar_t) : 1, 0, !directive->target};
    if (!directive->allocates) {
        text.characters = directive->target;
        text.capacity = ANY_WIDTH;
    }
    int stored = 1;
    size_t count = 0;
    for (int c; stored && accepts(directive, c = peek(field)); count++) {
        if (text.character_size > 1)
            c = take_wide(field);
        else
            take(field);
        stored = c != EOF && store(&text, count, c);
    }
    if (stored && count > 0 && directive->letter != 'c')
        stored = store(&text, count, '\0');
    field->valid = stored ? field->taken : 0;
    if (directive->allocates && directive->target) {
        if (!field->valid)
            free(text.characters);
        *(void **)directive->target = field->valid ? text.characters : NULL;
    }
}
