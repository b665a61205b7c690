// The game of life on a torus and a flood fill of what is left, with helpers that are not static.
#include <stdio.h>
#include <string.h>

enum { WIDTH = 200, HEIGHT = 150 };
char cells[HEIGHT][WIDTH], fresh[HEIGHT][WIDTH], seen[HEIGHT][WIDTH];
int queue_x[WIDTH * HEIGHT], queue_y[WIDTH * HEIGHT];
int step_x[4] = {1, -1, 0, 0}, step_y[4] = {0, 0, 1, -1};

int alive(int y, int x) { return cells[(y + HEIGHT) % HEIGHT][(x + WIDTH) % WIDTH]; }

int neighbours(int y, int x) {
    int count = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dy || dx) count += alive(y + dy, x + dx);
    return count;
}

void generation(void) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            int count = neighbours(y, x);
            fresh[y][x] = count == 3 || (count == 2 && cells[y][x]);
        }
    memcpy(cells, fresh, sizeof cells);
}

int inside(int y, int x) { return y >= 0 && y < HEIGHT && x >= 0 && x < WIDTH; }

int regions(void) {
    int count = 0;
    memset(seen, 0, sizeof seen);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            if (seen[y][x]) continue;
            int head = 0, tail = 0;
            queue_y[tail] = y, queue_x[tail++] = x;
            seen[y][x] = 1;
            count++;
            while (head < tail) {
                int cy = queue_y[head], cx = queue_x[head++];
                for (int d = 0; d < 4; d++) {
                    int ny = cy + step_y[d], nx = cx + step_x[d];
                    if (inside(ny, nx) && !seen[ny][nx] && cells[ny][nx] == cells[y][x]) {
                        seen[ny][nx] = 1;
                        queue_y[tail] = ny, queue_x[tail++] = nx;
                    }
                }
            }
        }
    return count;
}

int main(void) {
    unsigned long state = 88172645463325252ul;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            state ^= state << 13, state ^= state >> 7, state ^= state << 17;
            cells[y][x] = state % 3 == 0;
        }
    long total = 0;
    for (int i = 0; i < 400; i++) {
        generation();
        total += regions();
    }
    printf("%ld\n", total);
    return 0;
}
