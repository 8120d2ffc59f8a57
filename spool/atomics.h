/* Atomic access to the fields that threads share. Woven code shares some and may be C89, so they
 * are plain, and each access says its order.
 *
 * A game may be built with ThreadSanitizer while the agent is not. The sanitizer then sees the
 * agent's calls of malloc and memcpy, but not the atomics that order them, and would report races.
 * So where it is present, each access tells it what it would have seen. */
#pragma once

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer's own names. */
extern void __tsan_acquire(void *address) __attribute__((weak, visibility("default")));
extern void __tsan_release(void *address) __attribute__((weak, visibility("default")));
/* NOLINTEND(bugprone-reserved-identifier) */

static inline void atomics_acquired(const volatile void *address) {
    if (__builtin_expect(__tsan_acquire != 0, 0)) __tsan_acquire((void *)address);
}

static inline void atomics_releasing(const volatile void *address) {
    if (__builtin_expect(__tsan_release != 0, 0)) __tsan_release((void *)address);
}

#define LOAD(place)                                                                                \
    ({                                                                                             \
        __auto_type loaded_at = &(place);                                                          \
        __auto_type loaded_value = __atomic_load_n(loaded_at, __ATOMIC_SEQ_CST);                   \
        atomics_acquired(loaded_at);                                                               \
        loaded_value;                                                                              \
    })

#define ATOMICS_STORE(place, value, order)                                                         \
    ({                                                                                             \
        __typeof__(place) *stored_at = &(place), stored_value = (value);                           \
        atomics_releasing(stored_at);                                                              \
        __atomic_store_n(stored_at, stored_value, order);                                          \
    })

/* `change` acts on `changed_at`, with the value in `change_by`. */
#define ATOMICS_CHANGE(place, value, change)                                                       \
    ({                                                                                             \
        __typeof__(place) *changed_at = &(place), change_by = (value);                             \
        atomics_releasing(changed_at);                                                             \
        __auto_type change_gave = change;                                                          \
        atomics_acquired(changed_at);                                                              \
        change_gave;                                                                               \
    })

#define STORE(place, value) ATOMICS_STORE(place, value, __ATOMIC_SEQ_CST)
#define PUBLISH(place, value) ATOMICS_STORE(place, value, __ATOMIC_RELEASE)
#define ADD(place, value)                                                                          \
    ATOMICS_CHANGE(place, value, __atomic_add_fetch(changed_at, change_by, __ATOMIC_SEQ_CST))
#define SWAP(place, value)                                                                         \
    ATOMICS_CHANGE(place, value, __atomic_exchange_n(changed_at, change_by, __ATOMIC_SEQ_CST))
#define CLAIM(place, expected, value)                                                              \
    ATOMICS_CHANGE(place, value, __sync_bool_compare_and_swap(changed_at, expected, change_by))
