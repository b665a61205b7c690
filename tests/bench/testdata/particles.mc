// Bouncing particles with two-float vectors by value, and statistics gathered through a pointer.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { float x, y; } Vec;
typedef struct { Vec position, velocity; float radius; int hits; } Ball;
typedef struct { Ball *balls; int count; Vec size, gravity; } World;
typedef struct { double energy, highest; long samples; int *bins; } Tally;

Vec plus(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y}; }
Vec minus(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y}; }
Vec times(Vec a, float k) { return (Vec){a.x * k, a.y * k}; }
float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }

void move(World *world, float dt) {
    for (int i = 0; i < world->count; i++) {
        Ball *ball = &world->balls[i];
        ball->velocity = plus(ball->velocity, times(world->gravity, dt));
        ball->position = plus(ball->position, times(ball->velocity, dt));
        if (ball->position.x < 0 || ball->position.x > world->size.x) ball->velocity.x *= -1;
        if (ball->position.y < 0) ball->velocity.y = fabsf(ball->velocity.y) * 0.9f;
    }
}

void collide(World *world) {
    for (int i = 0; i < world->count; i++)
        for (int j = i + 1; j < world->count; j++) {
            Ball *a = world->balls + i, *b = world->balls + j;
            Vec apart = minus(b->position, a->position);
            float reach = a->radius + b->radius, squared = dot(apart, apart);
            if (squared >= reach * reach || squared == 0) continue;
            float closing = dot(minus(a->velocity, b->velocity), apart) / squared;
            if (closing > 0) {
                a->velocity = minus(a->velocity, times(apart, closing));
                b->velocity = plus(b->velocity, times(apart, closing));
                a->hits++, b->hits++;
            }
        }
}

void observe(Tally *tally, const World *world) {
    for (int i = 0; i < world->count; i++) {
        const Ball *ball = &world->balls[i];
        tally->energy += dot(ball->velocity, ball->velocity);
        if (ball->position.y > tally->highest) tally->highest = ball->position.y;
        tally->bins[(int)fabsf(ball->position.x) & 63]++;
        tally->samples++;
    }
}

int main(void) {
    World world = {malloc(200 * sizeof(Ball)), 200, {100, 100}, {0, -9.8f}};
    Tally tally = {.bins = calloc(64, sizeof(int))};
    srand(4);
    for (int i = 0; i < world.count; i++) {
        float x = rand() % 100, y = rand() % 100, speed = rand() % 20 - 10;
        world.balls[i] = (Ball){{x, y}, {speed, 0}, 1, 0};
    }
    for (int frame = 0; frame < 4000; frame++) {
        for (int part = 0; part < 30; part++) move(&world, 0.0005f), observe(&tally, &world);
        collide(&world);
    }
    printf("%.6g %.4g %ld %d %d\n", tally.energy, tally.highest, tally.samples, tally.bins[5], world.balls[7].hits);
    return 0;
}
