/* Reading as many of a site's hits as a view has time for. */
#include "server/routes/views/views.h"

/* A step that visits all `count` places, and spreads any first few evenly: near the golden ratio
 * of the count, and sharing no factor with it. */
static size_t spreading_step(size_t count) {
    for (size_t step = (size_t)((double)count * 0.618) + 1;; step++) {
        size_t a = count, b = step;
        while (b) {
            size_t rest = a % b;
            a = b;
            b = rest;
        }
        if (a == 1) return step;
    }
}

static void read_block(Sampler *sampler, BlockReader *reader) {
    for (size_t i = 0; i < block_layout_count(reader); i++) {
        if (block_layout(reader, i, NULL)->key != sampler->key) continue;
        for (Hit hit; block_next_of(reader, i, &hit); sampler->count++)
            sampler->visit(sampler->context, &hit);
    }
}

bool sampler_read(const Request *request, Sampler *sampler, BlockIds blocks, Error *error) {
    BlockReader *reader = request_block_reader(request);
    int64_t deadline = store_now() + VIEW_READING_MS;
    size_t step = spreading_step(blocks.count), read = 0;
    while (read < blocks.count && sampler->count < sampler->enough &&
           (read == 0 || store_now() < deadline)) {
        BlockInfo info;
        int64_t block = blocks.items[read++ * step % blocks.count];
        if (!store_open_block(request->store, block, reader, &info, error)) return false;
        read_block(sampler, reader);
    }
    sampler->coverage = read < blocks.count ? (double)read / (double)blocks.count : 1;
    return true;
}
