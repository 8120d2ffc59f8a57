/* The stored form of the tuner's state. The released store in tests/released/ pins its bytes. */
#include "server/tuner/form.h"

#include <string.h>

#include "tests/support/unit.h"

static Formed stored(const Text *bytes) {
    return (Formed){TUNER_FORM, (const unsigned char *)bytes->data, bytes->length};
}

/* Bytes below 0x40 make every number finite and every count positive. */
static void scribble(void *structure, size_t size) {
    for (unsigned char *byte = structure; size--;)
        *byte++ = (unsigned char)(1 + unit_random() % 0x3f);
}

static size_t differences(const void *a, const void *b, size_t size) {
    size_t count = 0;
    while (size--) count += ((const char *)a)[size] != ((const char *)b)[size];
    return count;
}

/* A field that is added to a structure, and not to the form, would be lost at each round. */
START_TEST(keeps_every_field) {
    enum { PADDING = 6 + 2 * 4 };
    Population population, population_read;
    Belief belief, belief_read;
    Place place, place_read;
    scribble(&population, sizeof population);
    scribble(&belief, sizeof belief);
    scribble(&place, sizeof place);
    population.binary = population.improves = true;

    Text bytes = {0};
    form_write_population(&population, &bytes);
    ck_assert(form_read_population(stored(&bytes), &population_read));
    ck_assert_uint_le(differences(&population, &population_read, sizeof population), PADDING);
    text_clear(&bytes);
    form_write_belief(&belief, &bytes);
    ck_assert(form_read_belief(stored(&bytes), &belief_read));
    ck_assert_uint_eq(differences(&belief, &belief_read, sizeof belief), 0);
    text_clear(&bytes);
    form_write_place(&place, &bytes);
    ck_assert(form_read_place(stored(&bytes), &place_read));
    ck_assert_uint_eq(differences(&place, &place_read, sizeof place), 0);
    text_free(&bytes);
}
END_TEST

START_TEST(refuses_what_is_not_one_whole_known_form) {
    unsigned char bytes[65] = {[6] = 0xe0, 0x3f};
    Place place;
    ck_assert(form_read_place((Formed){1, bytes, 64}, &place) && place.shares[0] == 0.5);
    ck_assert(!form_read_place((Formed){2, bytes, 64}, &place));
    for (size_t length = 0; length <= sizeof bytes; length++)
        ck_assert(form_read_place((Formed){1, bytes, length}, &place) == (length == 64));
    memset(bytes, 0xff, 8); /* NaN */
    ck_assert(!form_read_place((Formed){1, bytes, 64}, &place));
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, keeps_every_field);
    tcase_add_test(tests, refuses_what_is_not_one_whole_known_form);
}
