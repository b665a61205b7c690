struct point { int width, height; };
typedef struct node { node *next; } Node; // error: unknown type name 'node'; did you mean 'struct node'?
#define CAPACITY 8
int distance(struct point *p) {
    int count = 0;
    cuont = cuont + 1; // error: use of undeclared identifier 'cuont'; did you mean 'count'?
    count = CAPACTIY; // error: did you mean 'CAPACITY'?
    count = distanse(p); // error: did you mean 'distance'?
    count = p->heigth; // error: no member named 'heigth' in 'struct point'; did you mean 'height'?
    count = p.width; // error: did you mean '->'?
    count = (*p)->width; // error: did you mean '.'?
    itn other = 1; // error: unknown type name 'itn'; did you mean 'int'?
    Nod n; // error: did you mean 'Node'?
    n.next = other;
    puts("once"); // error: add '#include <stdio.h>'
    puts("is enough");
    FILE *file = 0; // error: unknown type name 'FILE'; add '#include <stdio.h>'
    file = (FILE *)p;
    goto finsh; // error: use of undeclared label 'finsh'; did you mean 'finish'?
finish:
    retrun count; // error: did you mean 'return'?
}
