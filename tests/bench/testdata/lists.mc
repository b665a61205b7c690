// Linked lists, a trie, union-find and qsort: pointers, small allocations and callbacks.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Node { int key; struct Node *next; } Node;
typedef struct Trie { struct Trie *child[8]; int count; } Trie;
typedef struct { int from, to, cost; } Edge;
typedef struct { Edge *items; size_t length, capacity; } Edges;

static unsigned state = 9;
unsigned random_number(void) { return (state = state * 214013 + 2531011) >> 12; }

Node *merge(Node *a, Node *b) {
    Node head, *tail = &head;
    while (a && b) {
        if (a->key <= b->key) tail->next = a, a = a->next;
        else tail->next = b, b = b->next;
        tail = tail->next;
    }
    tail->next = a ? a : b;
    return head.next;
}

Node *sort(Node *list) {
    if (!list || !list->next) return list;
    Node *slow = list, *fast = list->next;
    while (fast && fast->next) slow = slow->next, fast = fast->next->next;
    Node *second = slow->next;
    slow->next = NULL;
    return merge(sort(list), sort(second));
}

void insert(Trie *trie, const char *word) {
    for (; *word; word++) {
        Trie **child = &trie->child[*word - 'a'];
        if (!*child) *child = calloc(1, sizeof **child);
        trie = *child;
    }
    trie->count++;
}

int release(Trie *trie) {
    if (!trie) return 0;
    int words = trie->count > 0;
    for (int i = 0; i < 8; i++) words += release(trie->child[i]);
    free(trie);
    return words;
}

void push(Edges *edges, Edge edge) {
    if (edges->length == edges->capacity) {
        edges->capacity = edges->capacity ? 2 * edges->capacity : 4;
        edges->items = realloc(edges->items, edges->capacity * sizeof edge);
    }
    edges->items[edges->length++] = edge;
}

int by_cost(const void *a, const void *b) { return ((const Edge *)a)->cost - ((const Edge *)b)->cost; }

int parent[5000];
int find(int x) { return parent[x] == x ? x : (parent[x] = find(parent[x])); }

int main(void) {
    long total = 0;
    for (int round = 0; round < 50; round++) {
        Node *list = NULL;
        for (int i = 0; i < 20000; i++) {
            Node *node = malloc(sizeof *node);
            *node = (Node){random_number(), list};
            list = node;
        }
        for (list = sort(list); list;) {
            Node *next = list->next;
            total = (total * 3 + list->key) % 1000003;
            free(list);
            list = next;
        }
        Trie *trie = calloc(1, sizeof *trie);
        for (int i = 0; i < 20000; i++) {
            char word[8] = "";
            for (int j = random_number() % 6; j >= 0; j--) word[j] = 'a' + random_number() % 8;
            insert(trie, word);
        }
        total += release(trie);
        Edges edges = {0};
        for (int i = 0; i < 20000; i++) {
            int from = random_number() % 5000, to = random_number() % 5000;
            push(&edges, (Edge){from, to, random_number() % 10000});
        }
        qsort(edges.items, edges.length, sizeof(Edge), by_cost);
        for (int i = 0; i < 5000; i++) parent[i] = i;
        for (size_t i = 0; i < edges.length; i++) {
            int a = find(edges.items[i].from), b = find(edges.items[i].to);
            if (a != b) parent[a] = b, total += edges.items[i].cost;
        }
        free(edges.items);
    }
    printf("%ld\n", total);
    return 0;
}
