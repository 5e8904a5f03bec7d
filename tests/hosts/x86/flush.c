/* Prints the bytes of results that flush-to-zero would change. It turns that mode on "before" or
 * "after" the library starts, or "never". */
#include <xmmintrin.h>

#include "../process.h"

enum { FLUSH_TO_ZERO = 0x8000, DENORMALS_ARE_ZERO = 0x40, STICKY_FLAGS = 0x3f };

static void flush_to_zero(void) { _mm_setcsr(_mm_getcsr() | FLUSH_TO_ZERO | DENORMALS_ARE_ZERO); }

IF_BEFORE(flush_to_zero);

static void print(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; ++i) printf("%02x", ((const unsigned char *)bytes)[i]);
    puts("");
}

int main(int count, char **arguments) {
    ASSERT(count == 3);
    if (strcmp(arguments[2], "after") == 0) flush_to_zero();
    const unsigned mode = _mm_getcsr() | STICKY_FLAGS;
    const seeway_context context = open_context(arguments[1]);
    place_door(context, door_source());
    const seeway_observer askew = {.position = {1e-40f, 0.3f, 0}, .forward = {1e-41f, 0.1f, -1}};
    seeway_sight_batch batch = batch_of(ONE(askew));
    batch.ambient_light = 3e-40f;
    const seeway_sighting sighting = collect(context, submit(context, batch));
    ASSERT(sighting.visible_samples > 0);
    print(&sighting, sizeof sighting);

    seeway_crowd crowd = 0;
    OK(seeway_crowd_create(context, NULL, &crowd));
    const seeway_agent agent = {.velocity = {0x1p-120f}, .radius = 1, .flags = SEEWAY_AGENT_DRIVEN};
    seeway_motion motions[1];
    const seeway_step step = {.struct_size = sizeof step, .dt = 0x1p-10f, .agents = ONE(agent)};
    OK(rvo_step(crowd, &step, &(seeway_step_results){.struct_size = sizeof(seeway_step_results), .motions = ROOM(motions)}));
    uint32_t bits = 0;
    memcpy(&bits, motions[0].position, sizeof bits);
    ASSERT(bits == 1 << 19); /* That is 2^-130. */
    print(motions, sizeof motions);

    close_context(context, arguments[1]);
    ASSERT((_mm_getcsr() | STICKY_FLAGS) == mode);
    return 0;
}
