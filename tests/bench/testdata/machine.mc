// A register machine whose state sits behind one pointer, with macros for its instructions.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { uint8_t op, a, b, c; } Instruction;
typedef struct {
    const Instruction *code;
    size_t pc;
    int32_t registers[8];
    int32_t *memory;
    uint64_t cycles;
    _Bool zero, halted;
} Cpu;

#define OPERATIONS(X) X(ADD, +) X(SUB, -) X(AND, &) X(XOR, ^) X(MUL, *)
#define AS_NAME(name, symbol) name,
enum { OPERATIONS(AS_NAME) LOAD_SMALL, LOAD, STORE, SHIFT, JUMP_UNLESS_ZERO, HALT };
#define R(field) cpu->registers[in.field]
#define AS_CASE(name, symbol) case name: R(a) = (uint32_t)R(b) symbol (uint32_t)R(c); cpu->zero = R(a) == 0; break;

void step(Cpu *cpu) {
    Instruction in = cpu->code[cpu->pc++];
    cpu->cycles++;
    switch (in.op) {
        OPERATIONS(AS_CASE)
    case LOAD_SMALL: R(a) = in.b << 8 | in.c; break;
    case LOAD: R(a) = cpu->memory[R(b) & 1023]; break;
    case STORE: cpu->memory[R(b) & 1023] = R(a); break;
    case SHIFT: R(a) = (uint32_t)R(b) >> in.c; break;
    case JUMP_UNLESS_ZERO: if (!cpu->zero) cpu->pc = in.a; break;
    default: cpu->halted = 1;
    }
}

void run(Cpu *cpu) { while (!cpu->halted) step(cpu); }

int main(void) {
    static const Instruction program[] = {
        {LOAD_SMALL, 0, 200, 0}, {LOAD_SMALL, 1, 0, 1}, {LOAD_SMALL, 2, 17, 93},
        {LOAD, 3, 0, 0}, {MUL, 4, 4, 2}, {ADD, 4, 4, 3}, {SHIFT, 5, 4, 7}, {XOR, 4, 4, 0}, {STORE, 4, 5, 0},
        {SUB, 0, 0, 1}, {JUMP_UNLESS_ZERO, 3, 0, 0}, {HALT, 0, 0, 0},
    };
    Cpu *cpu = calloc(1, sizeof *cpu);
    cpu->code = program;
    cpu->memory = calloc(1024, sizeof *cpu->memory);
    for (int i = 0; i < 400; i++) {
        cpu->pc = cpu->halted = 0;
        run(cpu);
    }
    printf("%d %llu\n", cpu->registers[4], (unsigned long long)cpu->cycles);
    return 0;
}
