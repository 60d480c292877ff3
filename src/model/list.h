/* Arrays that grow, and memory for arrays of millions. */
#ifndef RASTRUM_MODEL_LIST_H
#define RASTRUM_MODEL_LIST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/* It starts as zeros. Release `items` with free. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

/* These three are false when memory runs out, and then leave the list as it was. They evaluate
 * `list` and the counts more than once. */
#define list_reserve(list, extra)                                                                  \
    ((list)->capacity - (list)->count >= (extra) ||                                                \
     list_grow(&(list)->items, &(list)->capacity, (list)->count + (extra), sizeof *(list)->items))
#define list_add(list, ...)                                                                        \
    (list_reserve(list, 1) && ((list)->items[(list)->count] = (__VA_ARGS__), ++(list)->count))
#define list_append(list, values, added)                                                           \
    ((added) == 0 || (list_reserve(list, added) && (memcpy((list)->items + (list)->count, values,  \
                                                           (added) * sizeof *(list)->items),       \
                                                    (list)->count += (added))))

#define list_free(list) (free((list)->items), memset(list, 0, sizeof *(list)))

/* For list_reserve. `items` is the address of the list's pointer. */
bool list_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

/* Like calloc, but an empty array is no failure, and a large one takes huge pages. */
void *array_create(size_t count, size_t item_size);

#endif
