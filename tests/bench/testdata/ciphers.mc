// MD5-like rounds, XTEA, RC4 and xoshiro, written with macros and state behind pointers.
#include <stdint.h>
#include <stdio.h>

#define ROTATE(x, n) ((x) << (n) | (x) >> (8 * sizeof(x) - (n)))
#define F(x, y, z) (((x) & (y)) | (~(x) & (z)))
#define H(x, y, z) ((x) ^ (y) ^ (z))
#define STEP(f, a, b, c, d, k, s) (a += f(b, c, d) + words[(k) & 15] + 0x9e3779b9u * (k), a = b + ROTATE(a, s))
#define FOUR(f, k) STEP(f, a, b, c, d, k, 7), STEP(f, d, a, b, c, k + 5, 12), STEP(f, c, d, a, b, k + 10, 17), STEP(f, b, c, d, a, k + 15, 22)
#define SWAP(type, x, y) do { type saved = x; x = y; y = saved; } while (0)

void digest(uint32_t state[4], const uint32_t words[16]) {
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    FOUR(F, 0), FOUR(F, 4), FOUR(F, 8), FOUR(F, 12), FOUR(H, 1), FOUR(H, 5), FOUR(H, 9), FOUR(H, 13);
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
}

void xtea(uint32_t v[2], const uint32_t key[4]) {
    for (uint32_t round = 0, sum = 0; round < 32; round++) {
        v[0] += ((v[1] << 4 ^ v[1] >> 5) + v[1]) ^ (sum + key[sum & 3]);
        sum += 0x9e3779b9;
        v[1] += ((v[0] << 4 ^ v[0] >> 5) + v[0]) ^ (sum + key[sum >> 11 & 3]);
    }
}

struct rc4 { unsigned char box[256], i, j; };

void rc4(struct rc4 *s, unsigned char *data, int length) {
    for (int k = 0; k < length; k++) {
        s->j += s->box[++s->i];
        SWAP(unsigned char, s->box[s->i], s->box[s->j]);
        data[k] ^= s->box[(s->box[s->i] + s->box[s->j]) % 256];
    }
}

uint64_t xoshiro(uint64_t *s) {
    uint64_t scaled = s[1] * 5, result = ROTATE(scaled, 7) * 9, t = s[1] << 17;
    s[2] ^= s[0], s[3] ^= s[1], s[1] ^= s[2], s[0] ^= s[3], s[2] ^= t;
    s[3] = ROTATE(s[3], 45);
    return result;
}

void fill(uint32_t *words, int count, uint64_t *s) { for (int i = 0; i < count; i++) words[i] = xoshiro(s) >> 32; }

uint32_t buffer[4096];

int main(void) {
    uint64_t random[4] = {1, 2, 3, 4};
    uint32_t state[4] = {0};
    struct rc4 stream = {.i = 0};
    for (int i = 0; i < 256; i++) stream.box[i] = i * 77;
    for (int round = 0; round < 2500; round++) {
        for (int i = 0; i < 4; i++) fill(buffer, 4096 - round % 2, random);
        for (int i = 0; i < 400; i += 2) xtea(buffer + i, state);
        rc4(&stream, (unsigned char *)buffer, 12000 + round);
        for (int i = 0; i < 4096; i += 16) digest(state, buffer + i);
    }
    printf("%08x %08x\n", state[0], state[3]);
    return 0;
}
