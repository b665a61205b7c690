// These are warnings, and errors under -pedantic-errors.
void f(char *plain, const char *fixed, unsigned char *bytes, int *ints, void *any) {
    bytes = plain; // warning: pointers that differ in signedness
    plain = fixed; // warning: drops a qualifier
    any = fixed; // warning: drops a qualifier
    const char **inner = &plain; // warning: can drop a qualifier of the inner pointer
    if (ints == plain) return; // warning: comparison of pointers of different types
    any = f; // warning: converts between a function pointer and 'void *'
    any = (void *)f; // warning: converts between a function pointer and an object pointer
    fixed = plain;
    ints = any == ints ? any : 0;
}
