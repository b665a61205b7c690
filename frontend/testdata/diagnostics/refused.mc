// Each feature that MiniC leaves out is refused by name, and what follows is still understood.
struct flags { int a : 1; int b; }; // error: bit-fields are not part of MiniC
int vla(int n) { int a[n]; return a[0] + sizeof a; } // error: variable-length arrays are not part of MiniC
void star(int a[*]); // error: variable-length arrays
long double wide; // error: 'long double' is not part of MiniC
double suffix = 1.0L; // error: 'long double' is not part of MiniC
double _Complex z; // error: '_Complex' is not part of MiniC
_Atomic int counter; // error: '_Atomic' is not part of MiniC
int generic = _Generic(1, int: 2); // error: '_Generic' is not part of MiniC
_Alignas(16) int aligned; // error: '_Alignas' is not part of MiniC
_Thread_local int mine; // error: threads ('_Thread_local') are not part of MiniC
int character = L'a'; // error: wide strings and wide characters are not part of MiniC
int old(a, b) // error: old-style definitions
int a, b;
{ return a + b; }
implicit(void) { return old(1, 2) + counter; } // error: implicit 'int' is not part of MiniC
int call(void) { return unknown(1); } // error: implicit declarations are not part of MiniC
int jump(void) { return setjmp(0); } // error: 'setjmp' is not part of MiniC
void assembly(void) { asm volatile("nop"); } // error: inline assembly is not part of MiniC
__attribute__((noinline)) int attribute(void) { return 0; } // error: GNU extensions ('__attribute__')
unsigned __int128 huge; // error: GNU extensions ('__int128')
int copy(char *__restrict p); // error: GNU extensions ('__restrict')
enum forward *e; // error: GNU extensions (forward references to enums)
